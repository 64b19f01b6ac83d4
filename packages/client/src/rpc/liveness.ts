import { CodexError } from "../errors.ts";
import type { Rpc } from "./rpc.ts";

/** The first quiet tick prompts a probe, and one more may pass before silence is noticed at all. */
const TICKS = 6;

/**
 * Cuts off a server that has work open and sends nothing for up to `withinMs`, though it is probed.
 * It counts ticks and not time, so a laptop's sleep or a stall of our own is not held against it.
 */
export function watchLiveness(rpc: Rpc, hasWork: () => boolean, withinMs: number): void {
  let received = rpc.bytesReceived();
  let quietTicks = 0;
  const timer = setInterval(
    () => {
      const silent = rpc.bytesReceived() === received;
      received = rpc.bytesReceived();
      quietTicks = silent && hasWork() ? quietTicks + 1 : 0;
      if (quietTicks === TICKS - 1) void rpc.close(frozen(withinMs), { force: true });
      else if (quietTicks > 0) rpc.probe();
    },
    Math.min(withinMs / TICKS, 2 ** 31 - 1),
  ).unref();
  rpc.signal.addEventListener("abort", () => clearInterval(timer));
}

function frozen(withinMs: number): CodexError {
  return new CodexError(
    "connection",
    `The Codex app-server stopped responding: it answered no probe within ${withinMs / 1000} s.`,
  );
}
