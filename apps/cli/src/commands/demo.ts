import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { scratchCodex } from "@codex-harness/testkit";
import { cliSettings } from "../config.ts";
import { EXIT } from "../exit.ts";
import { openHarness } from "../open-harness.ts";
import { present } from "../present.ts";
import { stopper } from "../signals.ts";
import { note } from "../terminal.ts";
import { writeTimeline } from "../timeline/page.ts";
import { FILES, POLICY, PROMPT, SCRIPT } from "./demo-script.ts";

export async function demo({
  json = false,
  html,
}: {
  json?: boolean;
  html?: string;
}): Promise<number> {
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
  const session = "demo";
  const { harness } = openHarness(settings, join(root, "state"), resources);
  const turn = harness.run({ session, input: PROMPT, cwd }, { hooks: POLICY });
  const { status } = await present(turn, {
    json,
    progress: true,
    session,
    cwd,
    stop: stopper().signal,
  });
  if (status !== "completed") return EXIT[status];

  const path = html ?? join(await mkdtemp(join(tmpdir(), "codex-harness-")), "timeline.html");
  note(
    `\nThe turn's timeline: ${await writeTimeline(path, session, (await harness.trace(session)) ?? [])}`,
  );
  note("For a real model: codex-harness login, then codex-harness chat", "dim");
  return EXIT.completed;
}
