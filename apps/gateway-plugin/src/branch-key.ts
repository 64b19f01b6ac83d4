// The gateway keeps keys under `harness:codex:` for this harness, so nobody else can make such a chat.
export function branchKey(agentId: string, threadId: string): string {
  return `agent:${agentId}:harness:codex:branch:${threadId.toLowerCase()}`;
}

export function isBranchKey(sessionKey: string | undefined): boolean {
  return /^agent:[^:]+:harness:codex:branch:/.test(sessionKey ?? "");
}
