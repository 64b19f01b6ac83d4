// Another client's threads, to be supervised.
import { randomUUID } from "node:crypto";
import { globSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import type { Target } from "./contender.ts";

/** In the first message of the oldest of `manyThreads` alone. */
export const OLDEST_TITLE: string = "Xylophone";
const PROMPT = "Why did the build fail?";

/** One thread of that many real turns. Resolves with its id and its file. */
export async function longThread(
  { cwd, ...server }: Target,
  turns: number,
): Promise<{ id: string; path: string }> {
  await using codex = await connect(server);
  const thread = await codex.startThread({ cwd });
  for (let turn = 0; turn < turns; turn++) {
    const { error } = await thread.run(PROMPT).result;
    if (error) throw new Error(error.message);
  }
  const { path } = (await codex.request("thread/read", { threadId: thread.id })).thread;
  return { id: thread.id, path: path ?? "" };
}

/** One real thread, and copies of its file under other ids, a minute apart. */
export async function manyThreads(target: Target, count: number): Promise<void> {
  const home = target.env.CODEX_HOME ?? "";
  const { id, path } = await longThread(target, 1);
  const original = readFileSync(path, "utf8");
  for (let age = 1; age < count; age++) {
    const [copyId, time] = [randomUUID(), new Date(Date.now() - age * 60_000)];
    const stamp = time.toISOString();
    const folder = join(home, "sessions", ...stamp.slice(0, 10).split("-"));
    const copy = join(folder, `rollout-${stamp.slice(0, 19).replaceAll(":", "-")}-${copyId}.jsonl`);
    const text = original
      .replaceAll(id, copyId)
      .replaceAll(PROMPT, age === count - 1 ? OLDEST_TITLE : PROMPT)
      .replace(/"timestamp":"[^"]+"/g, `"timestamp":"${stamp}"`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(copy, text);
    utimesSync(copy, time, time);
  }
  // Without its index, Codex makes a whole new one when it next starts.
  for (const index of globSync(join(home, "*.sqlite*"))) rmSync(index);
}
