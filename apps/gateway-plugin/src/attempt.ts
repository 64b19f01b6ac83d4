import { join } from "node:path";
import { messageOf } from "@codex-harness/client";
import type { Harness, Host, TurnRequest } from "@codex-harness/harness";
import {
  AgentHarnessPreflightError,
  embeddedAgentLog,
} from "openclaw/plugin-sdk/agent-harness-runtime";
import { registerActiveRun } from "./active-run.ts";
import { assistantMessage, type AttemptResult, attemptResult } from "./attempt-result.ts";
import { bestEffort } from "./best-effort.ts";
import { credentialOf } from "./credential.ts";
import { hooksOf } from "./hooks.ts";
import { limitsOf } from "./limits.ts";
import { LiveView } from "./live.ts";
import { personOf } from "./person.ts";
import { appendToTranscript, type Attempt } from "./sdk.ts";
import { sessionName } from "./session-name.ts";

/** The gateway's thinking levels that Codex has too. The others leave the choice to Codex. */
const EFFORTS = new Set(["low", "medium", "high", "xhigh", "max", "ultra"]);

export async function runAttempt(
  attempt: Attempt,
  getHarness: () => Harness,
): Promise<AttemptResult> {
  const harness = orPreflightError(getHarness);
  await attempt.userTurnTranscriptRecorder?.persistApproved();
  const turn = harness.run(requestOf(attempt), hostOf(attempt));
  using _active = registerActiveRun(attempt, turn);
  const view = new LiveView(attempt);
  const tryTo = bestEffort((message) => embeddedAgentLog.warn(`codex-harness: ${message}`));
  const toolNames: string[] = [];
  const images: string[] = [];
  for await (const event of turn) {
    if (event.type === "tool" && event.phase === "start") toolNames.push(event.name);
    if (event.type === "media") images.push(event.path);
    await tryTo(view.show(event));
  }
  const result = await turn.result;
  if (result.status === "failed" && !result.turnId) throw preflightError(result.error.message);

  // After a tool has run, the gateway shows a warning of its own in place of the cause.
  if (result.status === "failed" && toolNames.length > 0)
    await tryTo(view.tell(`Codex failed: ${result.error.message}`));
  const reply =
    result.status === "completed" && result.text ? assistantMessage(attempt, result) : undefined;
  const key = `codex-harness:${result.turnId}:reply`;
  const stored = reply && (await tryTo(appendToTranscript(attempt, reply, key)));
  if (result.status === "completed") await tryTo(view.settle(result.text));
  return attemptResult(attempt, result, {
    reply,
    transcriptKey: stored ? key : undefined,
    toolNames,
    images,
  });
}

function requestOf(attempt: Attempt): TurnRequest {
  const { prompt, images = [], thinkLevel, abortSignal, timeoutMs } = attempt;
  const deadline =
    timeoutMs > 0 && timeoutMs < 2 ** 31 ? [AbortSignal.timeout(Math.ceil(timeoutMs))] : [];
  return {
    session: sessionName(attempt),
    // `/new` and `/reset` keep the session's key and id, and change only this.
    generation: attempt.sessionTarget?.expectedLifecycleRevision ?? attempt.sessionId,
    input: [prompt, ...images],
    model: attempt.modelId,
    effort: EFFORTS.has(thinkLevel) ? thinkLevel : undefined,
    cwd: attempt.cwd ?? attempt.workspaceDir,
    signal: AbortSignal.any([...deadline, ...(abortSignal ? [abortSignal] : [])]),
  };
}

function hostOf(attempt: Attempt): Host {
  return {
    ...personOf(attempt),
    hooks: hooksOf(attempt),
    limits: limitsOf(attempt),
    credential: credentialOf(attempt),
    agentHome: attempt.agentDir && join(attempt.agentDir, "codex-home"),
  };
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
