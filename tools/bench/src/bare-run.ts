// The floor for a cold `run`: a script that starts Codex, runs one turn and prints the reply.
import { bareClient } from "./bare-client.ts";

const [command = "codex", prompt = ""] = process.argv.slice(2);
await using client = await bareClient({
  command,
  args: ["app-server"],
  env: {},
  cwd: process.cwd(),
});
console.log(await client.turn(prompt));
