export interface SessionIdentity {
  agentId?: string | undefined;
  sessionKey?: string | undefined;
  sessionId?: string | undefined;
  sessionPersistence?: string | undefined;
  runId?: string | undefined;
}

/** Most keys name their agent already. `global` and the like do not, and agents must not share. */
export function sessionName({
  agentId,
  sessionKey,
  sessionId,
  sessionPersistence,
  runId,
}: SessionIdentity): string {
  // A helper run may borrow a session's key, and must not have its thread.
  if (sessionPersistence === "detached") return `helper:${runId}`;
  return sessionKey?.startsWith("agent:")
    ? sessionKey
    : `agent:${agentId}::${sessionKey ?? sessionId}`;
}
