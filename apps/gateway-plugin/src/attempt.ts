import { messageOf, type TurnResult } from "@codex-harness/client";
import type { Harness } from "@codex-harness/harness";
import {
  AgentHarnessPreflightError,
  embeddedAgentLog,
} from "openclaw/plugin-sdk/agent-harness-runtime";
import { registerActiveRun } from "./active-run.ts";
import { attemptResult } from "./attempt-result.ts";
import { bestEffort } from "./best-effort.ts";
import { leaveFailedModel, noteFailure } from "./failure.ts";
import { COMMAND_NAME } from "./identity.ts";
import { LiveView } from "./live.ts";
import { assistantMessage } from "./messages.ts";
import { isStored, prepareTurn } from "./prepare-turn.ts";
import { type Anchor, appendToTranscript, type Attempt, type AttemptResult } from "./sdk.ts";
import { ToolEffects } from "./tool-effects.ts";
import { recordInTrajectory } from "./trajectory.ts";
import { keys, markUnsent } from "./transcript.ts";

export async function runAttempt(
  attempt: Attempt,
  getHarness: () => Harness,
): Promise<AttemptResult> {
  // The gateway keeps this name for its official plugin, and sends it to the model as a prompt.
  if (/^\/codex(\s|$)/i.test(attempt.transcriptPrompt ?? attempt.prompt))
    throw preflightError(
      `Use /${COMMAND_NAME} in place of /codex. /${COMMAND_NAME} help lists its commands.`,
    );
  const harness = orPreflightError(getHarness);
  await attempt.userTurnTranscriptRecorder?.persistApproved();
  const effects = new ToolEffects(attempt);
  const { request, host } = await prepareTurn(attempt, effects);
  await leaveFailedModel(harness, attempt);
  const turn = harness.run(request, host);
  using _active = registerActiveRun(attempt, turn);
  const view = new LiveView(attempt);
  const tryTo = bestEffort((message) => embeddedAgentLog.warn(`codex-harness: ${message}`));
  const toolNames: string[] = [];
  for await (const event of turn) {
    if (event.type === "tool" && event.phase === "start") toolNames.push(event.name);
    if (event.type === "tool" && event.phase === "end" && effects.facts.yieldDetected)
      void turn.interrupt();
    if (event.type === "media") effects.generated(event.path);
    recordInTrajectory(attempt, event);
    await tryTo(view.show(event));
  }
  const ended = await turn.result;
  const result: TurnResult =
    ended.status === "interrupted" && effects.facts.yieldDetected
      ? { ...ended, status: "completed", text: "", output: undefined, error: undefined }
      : ended;
  if (result.status === "failed" && !result.turnId) {
    if (isStored(attempt)) await tryTo(markUnsent(attempt));
    throw preflightError(result.error.message);
  }

  if (result.status === "failed") await tryTo(noteFailure(harness, attempt, result.error));
  // After a tool has run, the gateway shows a warning of its own in place of the cause.
  if (result.status === "failed" && toolNames.length > 0)
    await tryTo(view.tell(`Codex failed after some of its tools had run: ${result.error.message}`));
  const reply =
    result.status === "completed" && result.text ? assistantMessage(attempt, result) : undefined;
  const key = keys.reply(result.turnId ?? "");
  let anchor: Anchor | undefined;
  const store = async (): Promise<unknown> =>
    (anchor = reply && (await appendToTranscript(attempt, reply, key)));
  const stored = reply && view.showsReply && isStored(attempt) && (await tryTo(store()));
  if (result.status === "completed") await tryTo(view.settle(result.text));
  await tryTo(Promise.resolve(attempt.hostCapabilities.trajectory?.flush()));
  return attemptResult(attempt, result, {
    reply,
    earlier: view.earlier,
    transcriptKey: stored ? key : undefined,
    anchor,
    toolNames,
    effects: effects.facts,
  });
}

/** The gateway shows this kind of error as it is, and tries no other runtime. */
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
