// Here a contender's "turn" is one listing, or one new branch with its first turn.
import { connect, type WireFrame } from "@codex-harness/client";
import { pinSnapshot, readHistory } from "@codex-harness/supervision";
import { says, type ScriptedModel } from "@codex-harness/testkit";
import type { TranscriptSink } from "@codex-harness/transcript-mirror";
import { bareClient } from "./bare-client.ts";
import type { Contender, Target } from "./contender.ts";
import type { Workload } from "./measure.ts";
import { longThread, manyThreads, OLDEST_TITLE } from "./other-threads.ts";
import { ourHarness } from "./our-contenders.ts";

const REPLY = "Done.";
const PAGE = 25;
/** What a catalogue must ask for. Codex's defaults hide some threads, and sort by creation. */
const EVERY_THREAD = {
  sortKey: "updated_at",
  modelProviders: [],
  sourceKinds: ["cli", "vscode", "exec", "appServer", "unknown"],
};
/** A branch's 200 messages are 100 turns, and the page after them shows that there is more. */
const MOST_TURNS_READ = 120;

const script = (model: ScriptedModel): void =>
  model.otherwise((reply) => {
    // Kept, the requests of a long thread would fill the memory.
    model.requests.length = 0;
    return reply.play(says(REPLY));
  });

const doing = (client: AsyncDisposable, turn: Contender["turn"]): Contender => ({
  turn,
  [Symbol.asyncDispose]: async () => client[Symbol.asyncDispose](),
});

export function listing(count: number): Workload {
  return {
    name: `supervision, first page of ${count.toLocaleString("en")} threads`,
    goal: 1.2,
    rounds: 1,
    turnsPerRound: 200,
    script,
    reply: String(PAGE),
    contenders: {
      async "bare thread/list"(target) {
        await manyThreads(target, count);
        const bare = await bareClient(target);
        return doing(bare, async () => {
          const { result } = await bare.request("thread/list", { ...EVERY_THREAD, limit: PAGE });
          return String(result.data.length);
        });
      },
      async harness(target) {
        await manyThreads(target, count);
        const ours = await ourHarness(target);
        const { supervision } = ours.harness;
        const call = { agentHome: target.env.CODEX_HOME };
        const found = await supervision.list({ search: OLDEST_TITLE.toLowerCase() }, call);
        if (found.threads.length !== 1) throw new Error("A search missed the oldest thread.");
        return doing(ours, async () => String((await supervision.list({}, call)).threads.length));
      },
    },
  };
}

export function branching(...lengths: number[]): Workload {
  return {
    name: "supervision, a branch and its first turn",
    rounds: 1,
    turnsPerRound: 15,
    script,
    reply: REPLY,
    contenders: Object.fromEntries(
      lengths.map((turns) => [`a source of ${turns.toLocaleString("en")} turns`, brancher(turns)]),
    ),
  };
}

function brancher(turns: number): (target: Target) => Promise<Contender> {
  return async (target) => {
    const { id: threadId } = await longThread(target, turns);
    const ours = await ourHarness(target);
    let made = 0;
    const branch = async (): Promise<string> => {
      const session = `branch ${made++}`;
      const transcript = (): TranscriptSink => ours.transcripts.session(session);
      await ours.harness.supervision.branch(
        { threadId, session, transcript },
        { agentHome: target.env.CODEX_HOME },
      );
      return ours.turn("Go on", session);
    };
    await requireBoundedReading(target, threadId);
    await branch();
    return doing(ours, branch);
  };
}

async function requireBoundedReading(
  { command, args, env }: Target,
  threadId: string,
): Promise<void> {
  const turnIds = new Set<string>();
  const tap = ({ method, message }: WireFrame): void => {
    if (method === "thread/items/list")
      turnIds.add((message as { params: { turnId: string } }).params.turnId);
  };
  await using codex = await connect({ command, args, env, tap });
  await pinSnapshot(codex, (await readHistory(codex, { threadId })).snapshot);
  const turnsRead = turnIds.size;
  if (turnsRead === 0 || turnsRead > MOST_TURNS_READ)
    throw new Error(`Branching read ${turnsRead} turns, where 1 to ${MOST_TURNS_READ} are needed.`);
}

export const SUPERVISION: Workload[] = [listing(5000), branching(200, 2000)];
