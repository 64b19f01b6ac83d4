import { join } from "node:path";
import type { Target } from "./contender.ts";

export const ANSWER: string =
  "The build failed because the lock file is out of date. I have installed the packages again, and all the tests now pass.";

export const CHAT_SERVER: Pick<Target, "command" | "args"> = {
  command: process.execPath,
  args: [join(import.meta.dirname, "chat-server.ts")],
};
