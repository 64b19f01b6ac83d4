import { join } from "node:path";

/** Turns and commands must agree on this, or they would meet different threads. */
export function codexHomeOf(agentDir: string): string {
  return join(agentDir, "codex-home");
}
