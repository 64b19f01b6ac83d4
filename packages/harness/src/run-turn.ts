// One turn, in order.
import {
  CodexError,
  type DeferredTurnContext,
  isLost,
  isUnloadedError,
  type TurnResult,
  type Usage,
} from "@codex-harness/client";
import { alwaysKeep } from "@codex-harness/compaction";
import { jsonSchemaOf } from "@codex-harness/host-tools";
import type { PromptAddition, TranscriptMessage } from "@codex-harness/policy";
import { isAtLeast } from "@codex-harness/protocol";
import {
  withSinkTimeout,
  recentRecords,
  type TranscriptRecord,
} from "@codex-harness/transcript-mirror";
import { type ActiveSession, lockSession, openSession } from "./active-session.ts";
import { LIMITS } from "./budgets.ts";
import { DroppedContent } from "./dropped-content.ts";
import { answerSchemaOf, checkAnswer } from "./host-tools.ts";
import type { Host, TurnRequest } from "./host.ts";
import { isEmpty, textOf } from "./input-text.ts";
import { buildPrompt, type Prompt } from "./prompt/build-prompt.ts";
import type { Assembly } from "./prompt/instructions.ts";
import { type Cure, cureAfter, cureAtCompaction, healthAfter, timesSeen } from "./recovery/cure.ts";
import { TrialMove } from "./recovery/trial-move.ts";
import type { Shared } from "./shared.ts";

/** How much of the conversation `before_prompt_build` is shown. */
const RECENT_RECORDS = 50;

/** What the tries at one turn share, so that the host's hooks hear of the turn once. */
interface Tries {
  assembly: Assembly;
  additions?: PromptAddition[];
  /** The turn's one cure, once it has begun. */
  trial?: TrialMove;
  /** What the tries that count have added to the conversation. */
  records: TranscriptRecord[];
  /** The result so far: the last try's, with what all of them spent and left undelivered. */
  result?: TurnResult;
  /** Tells the observers how the turn ended. Set once a try has been sent. */
  conclude?: () => void;
}

interface Try {
  result: TurnResult;
  /** Set if the failure may be the thread's own. */
  cure?: TrialMove | undefined;
}

export async function runTurn(
  shared: Shared,
  request: TurnRequest,
  host: Host,
  context: DeferredTurnContext<undefined>,
): Promise<TurnResult> {
  const { signal, emit } = context;
  const { session: name, input } = request;
  if (isEmpty(input))
    throw new CodexError("invalid", "The input is empty. Give some text or an image.");
  using _lock = await lockSession(shared, name, context);
  const warn = (message: string): void => emit({ type: "notice", message });
  const assembly = await shared.engines.assemble(
    host.contextEngine,
    { session: name, prompt: textOf(input) },
    signal,
    warn,
  );
  const tries: Tries = { assembly, records: [] };
  using _observers = { [Symbol.dispose]: () => tries.conclude?.() };
  for (let resends = 0; ;) {
    const mayResend = (): boolean => resends < LIMITS.resends && !signal.aborted;
    try {
      const { result, cure } = await tryTurn(shared, request, host, context, tries);
      if (cure && !tries.trial && !signal.aborted) {
        tries.trial = cure;
        continue;
      }
      // Only a message that is known never to have reached the model is sent again.
      if (result.error?.reached !== "nothing" || !mayResend())
        return { ...result, ...(await tries.trial?.undoIfFailed(shared, name)) };
    } catch (error) {
      if (!(isLost(error) || isUnloadedError(error)) || !mayResend()) throw error;
    }
    resends++;
    emit({ type: "waiting", on: "connection" });
  }
}

function combined(earlier: TurnResult, later: TurnResult): TurnResult {
  const sum = (key: Exclude<keyof Usage, `context${string}`>): number =>
    earlier.usage[key] + later.usage[key];
  const usage = {
    ...later.usage,
    inputTokens: sum("inputTokens"),
    cachedInputTokens: sum("cachedInputTokens"),
    cacheWriteInputTokens: sum("cacheWriteInputTokens"),
    outputTokens: sum("outputTokens"),
    reasoningOutputTokens: sum("reasoningOutputTokens"),
    totalTokens: sum("totalTokens"),
  };
  return { ...later, usage, undelivered: [...earlier.undelivered, ...later.undelivered] };
}

/** Rejects with a lost connection only before the message has been sent. */
async function tryTurn(
  shared: Shared,
  request: TurnRequest,
  host: Host,
  context: DeferredTurnContext<undefined>,
  tries: Tries,
): Promise<Try> {
  const { signal, follow } = context;
  const answerSchema = answerSchemaOf(request);
  const trial = tries.trial?.pending ? tries.trial : undefined;
  using session = await openSession(shared, request, host, context, {
    projection: tries.assembly.projection,
    trial,
  });
  const { checkout, policy, journal, progress, model } = session;
  const { thread, details } = checkout;

  tries.additions ??= await policy.promptAdditions(() => recentMessages(host));
  const prompt = promptOf(shared, session, request, host, tries);
  // The sections before they are sent, and the files after, so that a crash can only repeat one.
  checkout.update({ told: { ...details.told, sections: prompt.told.sections } });
  if (!tries.conclude) policy.turnStarted();
  const turn = thread.run(prompt.input, {
    clientMessageId: journal.begin(thread.id),
    reconnect: session.reconnect,
    additionalContext: prompt.additionalContext,
    // Checked below, after the records have the ending that Codex itself has.
    outputSchema: answerSchema && jsonSchemaOf(answerSchema),
    tools: session.tools,
    handlers: policy.handlers,
    // The host's authority, and so its tools, hooks and approvals, end with the turn.
    waitForSubAgents: true,
    signal,
  });
  // Not otherwise: a compaction at the turn's start has just noted that the files must be given again.
  let givesFiles = prompt.told.files !== details.told?.files;
  let earlyCure: Cure | undefined;
  const dropped = new DroppedContent();
  const ended = await follow(turn, (event) => {
    dropped.see(event);
    if (event.type === "input" && givesFiles) {
      checkout.note({ told: prompt.told });
      givesFiles = false;
    }
    if (event.type === "compaction" && !progress.hasPrompt && !tries.trial) {
      earlyCure ??= cureAtCompaction(model, details);
      if (earlyCure) return void turn.interrupt();
    }
    return session.pass(event);
  });
  trial?.settle(ended, checkout);
  for (const notice of await dropped.notices(checkout, model, ended, signal))
    await session.pass(notice);
  const records = await session.finish(ended);
  const checked = await checkAnswer(journal.end(ended), answerSchema);
  const result = (tries.result = tries.result ? combined(tries.result, checked) : checked);
  tries.conclude = () => {
    policy.turnEnded(result);
    if (result.turnId) shared.engines.afterTurn(host.contextEngine, request.session, tries.records);
  };

  // It may have been waiting behind another client's turn, which Stop ends too.
  if (result.status === "interrupted" && !result.turnId) await thread.interrupt();
  if (result.error?.kind === "model" && !result.error.refusedItem && !progress.compacting)
    checkout.forgetModel();
  const facts = { result: ended, progress, model };
  const cure = ended.status === "interrupted" ? earlyCure : cureAfter(facts, details);
  // An ephemeral thread with no mirror is the only copy, so one failure is not enough to give it up.
  const isOnlyCopy = details.ephemeral && !host.transcript;
  const mayLeave = !isOnlyCopy || (ended.error && timesSeen(ended.error, progress, details) > 0);
  checkout.note(healthAfter(facts, checkout.details));
  const failedTry = { ...facts, input: request.input, checkout, records };
  const move = cure && mayLeave ? new TrialMove(cure, failedTry) : undefined;
  const isCured = move?.couldHelp && !tries.trial;
  if (!isCured || move.continues) tries.records.push(...records);
  return { result, cure: isCured ? move : undefined };
}

function promptOf(
  { settings }: Shared,
  { checkout: { codex, details }, plan, offer, toolChanges }: ActiveSession,
  request: TurnRequest,
  host: Host,
  { assembly, additions = [], trial }: Tries,
): Prompt {
  return buildPrompt({
    input: trial?.input ?? request.input,
    remark: trial?.remark,
    instructions: host.instructions ?? {},
    heartbeat: request.trigger === "heartbeat" ? host.heartbeat : undefined,
    additions,
    notes: {
      host_tools: details.searchable ? offer.searchNote : undefined,
      tool_changes: toolChanges,
      command_output: plan.instructions,
      context_engine: assembly.instructions,
      ...alwaysKeep(settings.compaction.keep),
    },
    sectionBytes: isAtLeast(codex.version, "0.177.0") ? 32_000 : 3_500,
    told: details.told ?? {},
  });
}

async function recentMessages({ transcript }: Host): Promise<TranscriptMessage[]> {
  if (!transcript) return [];
  const records = await withSinkTimeout(recentRecords(transcript, RECENT_RECORDS)).catch(() => []);
  return records.map(({ role, text }) => ({ role, content: text }));
}
