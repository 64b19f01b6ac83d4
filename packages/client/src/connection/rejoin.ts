// A turn outlives its socket, but what Codex sent meanwhile is gone. So we subscribe again, hold back
// what arrives, and first replay what Codex has stored.
import type { ServerNotification } from "@codex-harness/protocol";
import { retry } from "../async.ts";
import { RETRY_DELAYS, TIME } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import { mayBeStarting, readSnapshot, statusOf } from "../history/snapshot.ts";
import { newestTurn } from "../history/turns.ts";
import type { Request } from "../rpc/requests.ts";
import type { Rpc, RpcListener, ServerRequest } from "../rpc/rpc.ts";
import type { Snapshot } from "../turn/reconcile.ts";
import { subAgentsOf } from "../turn/tool-items.ts";
import type { Router, Subscription } from "./router.ts";

interface Rejoined {
  rpc: Rpc;
  /** Gives each turn what it missed, and then lets the new socket's messages through. */
  catchUp(): void;
}

export async function rejoin(
  dial: (listener: RpcListener, signal: AbortSignal) => Promise<Rpc>,
  router: Router,
  closing: AbortSignal,
): Promise<Rejoined> {
  const signal = AbortSignal.any([closing, AbortSignal.timeout(TIME.recovery)]);
  async function attempt(): Promise<Rejoined> {
    const held = new HeldMessages(router);
    const rpc = await dial(held, signal);
    try {
      const request = ((method: "model/list", params: object) =>
        rpc.request(method, params, { signal })) as Request;
      const busy = router.busySubscriptions();
      const found = await Promise.all(busy.map((each) => snapshotsOf(each, router, request)));
      signal.throwIfAborted();
      const catchUp = (): void => {
        busy.forEach((each, index) => router.catchUp(each, found[index] ?? []));
        held.release(new Set(busy.map(({ threadId }) => threadId)));
        for (const { turn } of busy) turn?.dispatch({ type: "caughtUp" });
      };
      return { rpc, catchUp };
    } catch (error) {
      await rpc.close(undefined, { force: true });
      throw error;
    }
  }
  try {
    return await retry(attempt, { delays: RETRY_DELAYS.redial, when: isConnectionError, signal });
  } catch (error) {
    if (error !== signal.reason || closing.aborted) throw error;
    throw new CodexError("timeout", `Nothing answered within ${TIME.recovery / 1000} s.`);
  }
}

function isConnectionError(error: unknown): boolean {
  return error instanceof CodexError && error.kind === "connection";
}

function isTransient(error: unknown): boolean {
  return error instanceof CodexError && ["busy", "overloaded", "timeout"].includes(error.kind);
}

/** The subscription's own thread first, then each sub-agent that may have been at work. */
async function snapshotsOf(
  subscription: Subscription,
  router: Router,
  request: Request,
): Promise<Snapshot[]> {
  const busy = [...subscription.subAgents].filter((id) => router.activity.of(id).phase !== "idle");
  const threadIds = new Set([subscription.threadId, ...busy]);
  const snapshots: Snapshot[] = [];
  for (const threadId of threadIds) {
    const snapshot = await rejoinThread(threadId, subscription, router, request);
    snapshots.push(snapshot);
    for (const item of snapshot.turns?.[0]?.items ?? [])
      for (const id of subAgentsOf(item).threadIds) threadIds.add(id);
  }
  return snapshots;
}

async function rejoinThread(
  threadId: string,
  subscription: Subscription,
  router: Router,
  request: Request,
): Promise<Snapshot> {
  const { ephemeral, wasStored, turn } = subscription;
  const isSubAgent = threadId !== subscription.threadId;
  const sought = isSubAgent ? undefined : turn?.sought();
  let running = false;
  async function attempt(): Promise<Snapshot> {
    const inDoubt = sought && (await mayBeStarting(request, threadId, sought));
    // A sub-agent that has ended and been unloaded is only read.
    if (!isSubAgent || (await statusOf(request, threadId)) !== "notLoaded")
      running = (await subscription.resume(request, threadId)).thread.status?.type === "active";
    const snapshot = await readSnapshot({ request, remote: true }, threadId, { running, sought });
    return { ...snapshot, mayBeStarting: inDoubt };
  }
  // Well within the time for recovery, so that one thread does not cost the others their turns.
  const giveUpAt = Date.now() + TIME.recovery / 2;
  try {
    return await retry(attempt, {
      delays: RETRY_DELAYS.redial,
      // Codex never resumes an ephemeral thread.
      when: (error) => isTransient(error) && !ephemeral && Date.now() < giveUpAt,
    });
  } catch (error) {
    if (isConnectionError(error) || !(error instanceof CodexError)) throw error;
    // A thread that was never stored has had no turn.
    if (error.kind === "not-found" && !ephemeral && !wasStored)
      return { threadId, running, turns: [] };
    if (!running && (turn || isSubAgent)) await stopUnseen(threadId, router, request);
    return { threadId, running, turns: undefined };
  }
}

/** A turn that cannot be joined is about to be reported as failed, so it must not run on. */
async function stopUnseen(threadId: string, router: Router, request: Request): Promise<void> {
  const known = router.activity.of(threadId);
  const turnId =
    (known.phase === "running" && known.turnId) ||
    (await newestTurn(request, threadId).catch(() => undefined))?.id;
  // Not awaited: Codex 0.154 never answers a second interrupt.
  if (turnId && router.ownTurns.has(threadId, turnId))
    request("turn/interrupt", { threadId, turnId }).catch(() => {});
}

class HeldMessages implements RpcListener {
  readonly #router: Router;
  #held: ((resumed: Set<string>) => void)[] | undefined = [];

  constructor(router: Router) {
    this.#router = router;
  }

  notification(notification: ServerNotification): void {
    if (!this.#held) return this.#router.notification(notification);
    this.#held.push((resumed) => {
      // Codex may have been unloading a thread as we connected. We have loaded it since.
      const stale =
        notification.method === "thread/closed" && resumed.has(notification.params.threadId);
      if (!stale) this.#router.notification(notification);
    });
  }

  request(request: ServerRequest): Promise<unknown> {
    const held = this.#held;
    if (!held) return this.#router.request(request);
    return new Promise((resolve) => held.push(() => resolve(this.#router.request(request))));
  }

  release(resumed: Set<string>): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const deliver of held) deliver(resumed);
  }
}
