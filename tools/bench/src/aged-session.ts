import { join } from "node:path";
import { recentRecords } from "@codex-harness/transcript-mirror";
import type { Contender, Target } from "./contender.ts";
import { ourHarness } from "./our-contenders.ts";

const PERSONA = "Be brief, say what you checked, and ask before you delete anything.\n".repeat(30);
/** In another session. A new server and new files are slow, which would flatter an old session beside a young one. */
const RUNNING_IN_TURNS = 300;
const SESSION = "aged";

/** A session with a persona that has had `age` turns. Rejects unless its mirror has them all. */
export async function agedSession(target: Target, age: number): Promise<Contender> {
  const persona = [{ path: join(target.cwd, "SOUL.md"), content: PERSONA }];
  await using resources = new AsyncDisposableStack();
  const harness = resources.use(await ourHarness(target, { instructions: { persona } }));
  for (let past = 0; past < RUNNING_IN_TURNS; past++) await harness.turn("Go", "other");
  for (let past = 0; past < age; past++) await harness.turn(`Why did build ${past} fail?`, SESSION);

  const { length } = await recentRecords(harness.transcripts.session(SESSION), Infinity);
  if (length !== 2 * age) throw new Error(`The mirror has ${length} messages after ${age} turns.`);
  const held = resources.move();
  return {
    turn: (prompt) => harness.turn(prompt, SESSION),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
