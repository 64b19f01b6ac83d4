import type { Turn } from "@codex-harness/client";
import {
  clearActiveEmbeddedRun,
  setActiveEmbeddedRun,
} from "openclaw/plugin-sdk/agent-harness-runtime";
import type { Attempt } from "./sdk.ts";

/**
 * Tells the gateway that this turn is ours to watch over, until disposed. Otherwise it aborts any
 * turn that is quiet for six minutes, as one is during a long command or a wait for approval.
 */
export function registerActiveRun(attempt: Attempt, turn: Turn): Disposable {
  const { runId, sessionId, sessionKey, sessionFile, agentId, toolAuthorityFingerprint } = attempt;
  const handle: Parameters<typeof setActiveEmbeddedRun>[1] = {
    kind: "embedded",
    runId,
    ...(toolAuthorityFingerprint && { toolAuthorityFingerprint }),
    ownsLiveness: () => true,
    abort: () => void turn.interrupt(),
    isCompacting: () => false,
    // Together, these make the gateway queue a new message as the next turn.
    isStreaming: () => false,
    queueMessage: () => Promise.reject(new Error("This turn takes no more messages.")),
  };
  setActiveEmbeddedRun(sessionId, handle, sessionKey, sessionFile, agentId);
  return {
    [Symbol.dispose]: () => clearActiveEmbeddedRun(sessionId, handle, sessionKey, sessionFile),
  };
}
