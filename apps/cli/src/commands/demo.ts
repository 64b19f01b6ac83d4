import { delimiter, dirname, join } from "node:path";
import { scratchCodex } from "@codex-harness/testkit";
import { cliSettings } from "../config.ts";
import { EXIT } from "../exit.ts";
import { openHarness } from "../open-harness.ts";
import { present } from "../present.ts";
import { note } from "../terminal.ts";
import { FILES, POLICY, PROMPT, SCRIPT } from "./demo-script.ts";

export async function demo({ json = false }: { json?: boolean }): Promise<number> {
  await using resources = new AsyncDisposableStack();
  const { root, cwd, env } = resources.use(await scratchCodex({ files: FILES, script: SCRIPT }));
  Object.assign(process.env, env, {
    PATH: dirname(process.execPath) + delimiter + process.env.PATH,
  });
  // The script's few commands are fixed, and many containers cannot run Codex's sandbox.
  const settings = cliSettings({}, { source: "demo", env: {}, mode: "yolo" });

  note("This is the real Codex, working in a scratch project under a policy hook.", "bold");
  note("The model is scripted: no login is needed, and nothing leaves this machine.\n");
  note(`> ${PROMPT}\n`, "bold");
  const turn = openHarness(settings, join(root, "state"), resources).harness.run(
    {
      session: "demo",
      input: PROMPT,
      cwd,
    },
    { hooks: POLICY },
  );
  const { status } = await present(turn, { json, progress: true, session: "demo", cwd });
  if (status === "completed")
    note('\nFor a real model, log in to Codex, then use: run "your prompt"', "dim");
  return EXIT[status];
}
