import { CodexError } from "./errors.ts";

/** The first with `Promise.withResolvers` and `URL.parse`. Bun and Deno give a Node version too. */
const OLDEST_NODE = [22, 1] as const;

export function requireRecentNode(): void {
  const { node } = process.versions;
  const [major = 0, minor = 0] = node.split(".").map(Number);
  if ((major - OLDEST_NODE[0] || minor - OLDEST_NODE[1]) >= 0) return;
  throw new CodexError(
    "version",
    `This is Node ${node}, but @codex-harness/client needs Node ${OLDEST_NODE.join(".")} or later.`,
  );
}
