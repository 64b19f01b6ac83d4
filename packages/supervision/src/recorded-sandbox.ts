// A fork takes its sandbox partly from the config: it can be looser than the source's, and outside a
// trusted project `workspace-write` turns read-only. Only the source's own file says what it ran in.
import { open } from "node:fs/promises";
import type { SandboxMode } from "@codex-harness/protocol";

const MODES: SandboxMode[] = ["read-only", "workspace-write", "danger-full-access"];
/** The end of the file is read first, since the turn is nearly always there. */
const TAIL_BYTES = [256 * 1024, 32 * 1024 * 1024];

/** The sandbox of one turn. Rejects if the file is on another machine, or its format has changed. */
export async function recordedSandbox(
  path: string,
  turnId: string,
): Promise<SandboxMode | undefined> {
  await using file = await open(path);
  const { size } = await file.stat();
  for (const most of TAIL_BYTES) {
    const tail = Buffer.allocUnsafe(Math.min(size, most));
    const { bytesRead } = await file.read({ buffer: tail, position: size - tail.length });
    // Inside any text of a user's or a model's, these quotes would be escaped.
    const key = `"type":"turn_context","payload":{"turn_id":"${turnId}"`;
    const at = tail.subarray(0, bytesRead).lastIndexOf(key);
    if (at < 0) continue;
    const { payload } = JSON.parse(`{${tail.toString("utf8", at, tail.indexOf("\n", at))}`);
    return MODES.find((mode) => mode === payload.sandbox_policy.type);
  }
  return undefined;
}
