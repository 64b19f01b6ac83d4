// One attempt at a turn, as a list of steps.
import type { DeferredTurnContext, TurnResult } from "@codex-harness/client";
import { alwaysKeep } from "@codex-harness/compaction";
import { jsonSchemaOf } from "@codex-harness/host-tools";
import type { PromptAddition, TranscriptMessage, TurnPolicy } from "@codex-harness/policy";
import { isAtLeast } from "@codex-harness/protocol";
import {
  recentRecords,
  type TranscriptRecord,
  type TranscriptSink,
  withSinkTimeout,
} from "@codex-harness/transcript-mirror";
import type { TurnRequest } from "../host/host.ts";
import { buildPrompt, type Prompt } from "../prompt/build-prompt.ts";
import type { Assembly } from "../prompt/instructions.ts";
import { Diagnosis } from "../recovery/diagnosis.ts";
import type { TrialMove } from "../recovery/trial-move.ts";
import { TurnJournal } from "../recovery/turn-journal.ts";
import type { Job } from "../session/job.ts";
import { prepareThread, type ReadyThread } from "../thread/prepare.ts";
import { ActiveTurn } from "./active-turn.ts";
import { DroppedContent } from "./dropped-content.ts";

/** How much of the conversation `before_prompt_build` is shown. */
const RECENT_RECORDS = 50;

/** Reads the client's turn into the turn that the harness has returned. See the client's `deferredTurn`. */
export type Follow = DeferredTurnContext<undefined>["follow"];

/** What the attempts at one turn share. */
export interface TurnState {
  follow: Follow;
  assembly: Assembly;
  answerSchema: object | undefined;
  /** What the host's prompt hooks added. They are asked once. */
  additions?: PromptAddition[];
  attempts: Attempt[];
}

export interface Attempt {
  result: TurnResult;
  policy: TurnPolicy;
  /** What it added to the conversation, unless the next attempt will take its place. */
  records: TranscriptRecord[];
  /** Set if a new thread might cure the failure. */
  move: TrialMove | undefined;
}

/** It rejects with a lost connection only before the message has been sent. */
export async function attemptTurn(
  job: Job<TurnRequest>,
  turn: TurnState,
  trial: TrialMove | undefined,
): Promise<Attempt> {
  const { services, session, signal } = job;
  using ready = await prepareThread(job, {
    projection: turn.assembly.projection,
    trial: trial?.pending ? trial : undefined,
  });
  const { plan, loaded } = ready;
  const model = plan.model ?? loaded.thread.model;
  const diagnosis = new Diagnosis(job, { ...plan, model, trial });
  const journal = new TurnJournal(job, plan);
  const dropped = new DroppedContent();
  using active = new ActiveTurn(job, ready, [diagnosis, journal, dropped]);

  turn.additions ??= await active.policy.promptAdditions(() => recentMessages(plan.transcript));
  const prompt = promptOf(job, ready, turn, trial);
  const sentBefore = session.details.told;
  // The sections are stored before they are sent, and the files after, so that a crash can only repeat one.
  await session.update({ told: { ...sentBefore, sections: prompt.sent.sections } });
  let hasNewFiles = prompt.sent.files !== sentBefore?.files;

  if (turn.attempts.length === 0) active.policy.turnStarted();
  const running = loaded.thread.run(prompt.input, {
    clientMessageId: await journal.begin(loaded.thread.id),
    reconnect: (abandon) => services.servers.connect(plan.server, abandon),
    additionalContext: prompt.additionalContext,
    // The answer is checked later, once the mirror has the ending that Codex itself has.
    outputSchema: turn.answerSchema && jsonSchemaOf(turn.answerSchema),
    tools: active.tools,
    handlers: active.policy.handlers,
    // The host's authority, and so its tools, hooks and approvals, end with the turn.
    waitForSubAgents: true,
    signal,
  });
  const ended = await turn.follow(running, (event) => {
    if (event.type === "input" && hasNewFiles) {
      session.updateInBackground({ told: prompt.sent });
      hasNewFiles = false;
    }
    if (!diagnosis.isBoundToFail(event)) return active.pass(event);
    return void running.interrupt();
  });

  trial?.settle(ended, session);
  for (const notice of await dropped.notices(loaded, model, ended, signal))
    await active.pass(notice);
  const records = await active.finish(ended);
  const result = await journal.end(ended);
  // The turn may have been waiting behind another client's, which Stop ends too.
  if (job.caller.signal.aborted && !result.turnId) await loaded.thread.interrupt();
  const move = diagnosis.conclude(ended, records);
  return { result, policy: active.policy, records: move?.startsOver ? [] : records, move };
}

function promptOf(
  { services, session, request, host }: Job<TurnRequest>,
  { plan, loaded }: ReadyThread,
  { assembly, additions = [] }: TurnState,
  trial: TrialMove | undefined,
): Prompt {
  const { details } = session;
  return buildPrompt({
    input: trial?.input ?? request.input,
    remark: trial?.remark,
    instructions: host.instructions ?? {},
    heartbeat: request.trigger === "heartbeat" ? host.heartbeat : undefined,
    additions,
    ownSections: {
      host_tools: details.searchable ? plan.tools.searchNote : undefined,
      tool_changes: plan.tools.announcement(details),
      command_output: plan.policy.instructions,
      context_engine: assembly.instructions,
      ...alwaysKeep(services.settings.compaction.keep),
    },
    sectionBytes: isAtLeast(loaded.codex.version, "0.177.0") ? 32_000 : 3_500,
    sent: details.told ?? {},
  });
}

async function recentMessages(sink: TranscriptSink | undefined): Promise<TranscriptMessage[]> {
  if (!sink) return [];
  const records = await withSinkTimeout(recentRecords(sink, RECENT_RECORDS)).catch(() => []);
  return records.map(({ role, text }) => ({ role, content: text }));
}
