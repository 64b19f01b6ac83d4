import { messageOf, type Turn, type TurnResult } from "@codex-harness/client";
import type { Harness } from "@codex-harness/harness";
import {
  AgentHarnessPreflightError,
  embeddedAgentLog,
} from "openclaw/plugin-sdk/agent-harness-runtime";
import { registerActiveRun } from "./active-run.ts";
import { attemptResult, type Stored } from "./attempt-result.ts";
import { bestEffort } from "./best-effort.ts";
import { keys } from "./conversation.ts";
import { deadlineOf } from "./deadline.ts";
import { blockSpentProfile, isProfilesFault } from "./failure.ts";
import { COMMAND_NAME } from "./identity.ts";
import { LiveView } from "./live.ts";
import { assistantMessage } from "./messages.ts";
import { isStored, prepareTurn } from "./prepare-turn.ts";
import { appendToTranscript, type Attempt, type AttemptResult } from "./sdk.ts";
import { sessionName } from "./session-name.ts";
import { ToolEffects } from "./tool-effects.ts";
import { flushTrajectory, recordInTrajectory } from "./trajectory.ts";
import { markAnswered, markUnsent } from "./transcript.ts";

interface Running {
  attempt: Attempt;
  effects: ToolEffects;
  view: LiveView;
  toolNames: string[];
  /** Whether Codex has tried a request to the provider again. */
  codexRetried: boolean;
  tryTo: ReturnType<typeof bestEffort>;
}

export async function runAttempt(
  attempt: Attempt,
  getHarness: () => Harness,
): Promise<AttemptResult> {
  // The gateway keeps this name for its official plugin, and sends it to the model as a prompt.
  if (/^\/codex(\s|$)/i.test(attempt.transcriptPrompt ?? attempt.prompt))
    throw preflightError(
      `Use /${COMMAND_NAME} in place of /codex. /${COMMAND_NAME} help lists its commands.`,
    );
  await attempt.userTurnTranscriptRecorder?.persistApproved();
  const tryTo = bestEffort((message) => embeddedAgentLog.warn(`codex-harness: ${message}`));
  const running: Running = {
    attempt,
    tryTo,
    effects: new ToolEffects(attempt),
    view: new LiveView(attempt),
    toolNames: [],
    codexRetried: false,
  };
  await tryTo(running.view.showStart());
  using deadline = deadlineOf(attempt);
  const { harness, turn } = await startTurn(running, getHarness, deadline.signal).catch(
    async (error: unknown) => {
      await noteUnsent(running);
      throw error;
    },
  );
  await using cleanup = new AsyncDisposableStack();
  // A helper run has a session of its own, which nothing will use again.
  if (attempt.sessionPersistence === "detached")
    cleanup.defer(async () => {
      await tryTo(harness.reset({ session: sessionName(attempt) }));
    });
  let result: TurnResult;
  try {
    cleanup.use(registerActiveRun(attempt, turn));
    result = await follow(turn, running);
  } catch (error) {
    // The deadline and Stop end with the attempt, so the turn must not outlive it.
    await turn.interrupt();
    await turn.result;
    throw error;
  }
  if (result.status === "failed") {
    if (!result.turnId) await noteUnsent(running);
    if (!result.turnId && !isProfilesFault(attempt, result.error))
      throw preflightError(result.error.message);
    await tryTo(blockSpentProfile(attempt, result.error));
    // After a tool has run, the gateway shows a warning of its own in place of the cause.
    if (running.toolNames.length > 0) await tryTo(running.view.showFailure(result.error.message));
    // Otherwise the gateway would send what the provider has refused to the fallback model.
    else if (result.error.kind === "policy") throw preflightError(result.error.message);
  }
  return deliver(result, running);
}

async function startTurn(
  { attempt, effects }: Running,
  getHarness: () => Harness,
  signal: AbortSignal,
): Promise<{ harness: Harness; turn: Turn }> {
  const harness = orPreflightError(getHarness);
  const { request, host } = await prepareTurn(attempt, effects);
  return { harness, turn: harness.run({ ...request, signal }, host) };
}

async function follow(turn: Turn, running: Running): Promise<TurnResult> {
  const { attempt, effects, view, toolNames, tryTo } = running;
  for await (const event of turn) {
    if (event.type === "waiting" && event.on === "retry") running.codexRetried = true;
    if (event.type === "tool" && event.phase === "start") toolNames.push(event.name);
    if (event.type === "tool" && event.phase === "end" && effects.facts.yieldDetected)
      void turn.interrupt();
    if (event.type === "media") effects.generated(event.path);
    recordInTrajectory(attempt, event);
    await tryTo(view.show(event));
  }
  const result = await turn.result;
  return result.status === "interrupted" && effects.facts.yieldDetected
    ? { ...result, status: "completed", text: "", output: undefined, error: undefined }
    : result;
}

async function deliver(
  result: TurnResult,
  { attempt, effects, view, toolNames, codexRetried, tryTo }: Running,
): Promise<AttemptResult> {
  const reply =
    result.status === "completed" && result.text ? assistantMessage(attempt, result) : undefined;
  const key = keys.reply(result.turnId ?? "");
  let stored: Stored | undefined;
  if (reply && view.showsReply && isStored(attempt))
    await tryTo(
      appendToTranscript(attempt, reply, key, { threadId: result.threadId }).then(
        (anchor) => (stored = { key, anchor }),
      ),
    );
  if (result.status === "completed" && !view.showsReply && isStored(attempt))
    await tryTo(markAnswered(attempt, key, result.threadId));
  if (result.status === "completed") await tryTo(view.settle(result.text));
  await tryTo(flushTrajectory(attempt));
  const earlier = view.postedBefore(reply && result.text);
  return attemptResult(attempt, result, {
    reply,
    earlier,
    stored,
    toolNames,
    effects: effects.facts,
    codexRetried,
  });
}

async function noteUnsent({ attempt, tryTo }: Running): Promise<void> {
  if (attempt.userTurnTranscriptRecorder && isStored(attempt)) await tryTo(markUnsent(attempt));
}

/** The gateway shows this kind of error as it is, and tries no other runtime, profile or model. */
function preflightError(message: string): Error {
  return new AgentHarnessPreflightError(message, { userMessage: message });
}

function orPreflightError<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw preflightError(messageOf(error));
  }
}
