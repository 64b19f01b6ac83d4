export interface SessionIdentity {
  agentId?: string | undefined;
  sessionKey?: string | undefined;
  sessionId?: string | undefined;
}

/** Most keys name their agent already. `global` and the like do not, and agents must not share. */
export function sessionName({ agentId, sessionKey, sessionId }: SessionIdentity): string {
  return sessionKey?.startsWith("agent:")
    ? sessionKey
    : `agent:${agentId}::${sessionKey ?? sessionId}`;
}
