// One turn, in order.
import {
  CodexError,
  type DeferredTurnContext,
  type Input,
  isLost,
  messageOf,
  type TurnResult,
} from "@codex-harness/client";
import { isAtLeast } from "@codex-harness/protocol";
import { patiently, recentRecords } from "@codex-harness/transcript-mirror";
import { type ActiveSession, type Channel, lockSession, openSession } from "./active-session.ts";
import { LIMITS } from "./budgets.ts";
import type { HookEvents } from "./hooks/hooks.ts";
import { HELD_OUTPUT_NOTE } from "./hooks/redactor.ts";
import type { Host, TurnRequest } from "./host.ts";
import { isEmpty, textOf } from "./input-text.ts";
import { checkAnswer } from "./json-schema.ts";
import { buildPrompt } from "./prompt/build-prompt.ts";
import type { Assembly } from "./prompt/instructions.ts";
import type { Shared } from "./shared.ts";

const TOOLS_NOTE =
  "The host has tools of its own, in the openclaw namespace. Search for one before deciding that you cannot do something.";
/** How much of the conversation `before_prompt_build` is shown. */
const RECENT_RECORDS = 50;

/** What the tries at one turn share, so that the host's hooks hear of the turn once. */
interface Tries {
  assembly: Assembly;
  additions?: HookEvents["before_prompt_build"][1][];
  /** Tells the observers how the last try that was sent ended. */
  conclude?: () => void;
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
  const tries: Tries = { assembly };
  using _observers = { [Symbol.dispose]: () => tries.conclude?.() };
  const undelivered: Input[] = [];
  // Only a message that is known never to have reached the model is sent again.
  for (let resends = 0; ; resends++) {
    const isLast = (): boolean => resends === LIMITS.resends || signal.aborted;
    try {
      const result = await tryTurn(shared, request, host, context, tries);
      undelivered.push(...result.undelivered);
      if (result.error?.reached !== "nothing" || isLast()) return { ...result, undelivered };
    } catch (error) {
      if (!isLost(error) || isLast()) throw error;
    }
    emit({ type: "waiting", on: "connection" });
  }
}

/** Rejects with a lost connection only before the message has been sent. */
async function tryTurn(
  shared: Shared,
  request: TurnRequest,
  host: Host,
  context: DeferredTurnContext<undefined>,
  tries: Tries,
): Promise<TurnResult> {
  const { signal, follow } = context;
  const { session: name, input } = request;
  const { assembly } = tries;
  using session = await openSession(shared, request, host, context, {
    projection: assembly.projection,
  });
  const { checkout, policy, journal } = session;
  const { codex, thread, details } = checkout;

  const prompt = buildPrompt({
    input,
    instructions: host.instructions ?? {},
    heartbeat: request.trigger === "heartbeat" ? host.heartbeat : undefined,
    additions: (tries.additions ??= await promptAdditions(session, request, host, context)),
    notes: {
      host_tools: details.searchable ? TOOLS_NOTE : undefined,
      command_output: session.plan.redacts ? HELD_OUTPUT_NOTE : undefined,
      context_engine: assembly.instructions,
      // Codex puts a section's current text back after every compaction.
      always_keep: [shared.settings.compaction.keep].flat().join("\n\n"),
    },
    sectionBytes: isAtLeast(codex.version, "0.177.0") ? 32_000 : 3_500,
    told: details.told ?? {},
  });
  // The sections before they are sent, and the files after, so that a crash can only repeat one.
  checkout.update({ told: { ...details.told, sections: prompt.told.sections } });
  if (!tries.conclude) policy.observers.turnStarts();
  const turn = thread.run(prompt.input, {
    clientMessageId: journal.begin(thread.id),
    reconnect: session.reconnect,
    additionalContext: prompt.additionalContext,
    outputSchema: request.outputSchema,
    tools: session.tools,
    handlers: policy.handlers,
    // The host's authority, and so its tools, hooks and approvals, end with the turn.
    waitForSubAgents: true,
    signal,
  });
  // Not otherwise: a compaction at the turn's start has just noted that the files must be given again.
  let givesFiles = prompt.told.files !== details.told?.files;
  const ended = await follow(turn, (event) => {
    if (event.type === "input" && givesFiles) {
      checkout.note({ told: prompt.told });
      givesFiles = false;
    }
    return session.pass(event);
  });
  const records = await session.finish(ended);
  const result = journal.end(ended);
  tries.conclude = () => {
    policy.observers.turnEnded(result);
    if (result.turnId) shared.engines.afterTurn(host.contextEngine, name, records);
  };

  // It may have been waiting behind another client's turn, which Stop ends too.
  if (result.status === "interrupted" && !result.turnId) await thread.interrupt();
  if (result.error?.kind === "model") checkout.forgetModel();
  return checkAnswer(result, request.outputSchema);
}

async function promptAdditions(
  { runner }: ActiveSession,
  { input }: TurnRequest,
  { transcript }: Host,
  { signal, emit }: Channel,
): Promise<HookEvents["before_prompt_build"][1][]> {
  const hooks = runner.deciders("before_prompt_build");
  if (hooks.length === 0) return [];
  const records = transcript
    ? await patiently(recentRecords(transcript, RECENT_RECORDS)).catch(() => [])
    : [];
  const event = {
    prompt: textOf(input),
    messages: records.map(({ role, text }) => ({ role, content: text })),
  };
  const additions = [];
  for (const hook of hooks) {
    try {
      additions.push((await hook(event, { signal })) ?? {});
    } catch (error) {
      signal.throwIfAborted();
      emit({
        type: "notice",
        message: `A prompt hook failed, and added nothing: ${messageOf(error)}`,
      });
    }
  }
  return additions;
}
