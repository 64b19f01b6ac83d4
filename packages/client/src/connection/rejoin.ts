// A turn outlives its socket, but what Codex sent meanwhile is gone. So we subscribe again, hold back
// what arrives, and first replay what Codex has stored.
import type { ServerNotification, Turn as StoredTurn } from "@codex-harness/protocol";
import { retry } from "../async.ts";
import { RETRY_DELAYS, TIME } from "../budgets.ts";
import { isNotStoredYet } from "../classify.ts";
import { CodexError } from "../errors.ts";
import { newestTurn, newestWholeTurns } from "../turn/newest-turn.ts";
import { untilStatusIsTrue } from "../turn/start-barrier.ts";
import { subAgentsOf } from "../turn/tool-items.ts";
import type { Dial, Line } from "./link.ts";
import type { Request } from "../rpc/requests.ts";
import type { Route, Router, Snapshot } from "./router.ts";
import type { RpcListener, ServerRequest } from "../rpc/rpc.ts";

/** A review is stored as two turns, and another client may have started one more. */
const NEWEST_TURNS = 3;

interface Rejoined {
  line: Line;
  /** Tells each turn what it missed, and then lets the line's messages through. */
  catchUp(): void;
}

export async function rejoin(
  dial: Dial,
  router: Router,
  before: Line,
  loss: CodexError,
  closing: AbortSignal,
): Promise<Rejoined> {
  const signal = AbortSignal.any([closing, AbortSignal.timeout(TIME.recovery)]);
  async function attempt(): Promise<Rejoined> {
    const held = new HeldMessages(router);
    const line = await dial(held, signal);
    try {
      if (line.version !== before.version || line.codexHome !== before.codexHome)
        throw new CodexError("version", "A different app-server now answers there.");
      const request = ((method: "model/list", params: object) =>
        line.request(method, params, { signal })) as Request;
      const routes = router.busyRoutes();
      const found = await Promise.all(routes.map((route) => snapshotsOf(route, router, request)));
      signal.throwIfAborted();
      const catchUp = (): void => {
        const endings = routes.map((route, index) =>
          router.catchUp(route, found[index] ?? [], loss),
        );
        held.release(new Set(routes.map(({ threadId }) => threadId)));
        for (const end of endings) end?.();
      };
      return { line, catchUp };
    } catch (error) {
      await line.rpc.close(undefined, { force: true });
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

function isPassing(error: unknown): boolean {
  return error instanceof CodexError && ["busy", "overloaded", "timeout"].includes(error.kind);
}

/** The route's own thread first, then each sub-agent that may have been at work. */
async function snapshotsOf(route: Route, router: Router, request: Request): Promise<Snapshot[]> {
  const busy = [...route.subAgents].filter((id) => router.activity.of(id).phase !== "idle");
  const threadIds = new Set([route.threadId, ...busy]);
  const snapshots: Snapshot[] = [];
  for (const threadId of threadIds) {
    const snapshot = await snapshotOf(threadId, route, router, request);
    snapshots.push(snapshot);
    for (const item of snapshot.turns?.[0]?.items ?? [])
      for (const id of subAgentsOf(item).threadIds) threadIds.add(id);
  }
  return snapshots;
}

async function snapshotOf(
  threadId: string,
  route: Route,
  router: Router,
  request: Request,
): Promise<Snapshot> {
  const snapshot: Snapshot = { threadId, running: false, turns: undefined };
  // Once a turn has been announced, its thread's status is true.
  const mayBeStarting =
    threadId === route.threadId && router.activity.of(threadId).phase !== "running";
  // Well within the time for recovery, so that one thread does not cost the others their turns.
  const giveUpAt = Date.now() + TIME.recovery / 2;
  try {
    await retry(() => fill(snapshot, route, request, mayBeStarting), {
      delays: RETRY_DELAYS.redial,
      // Codex never resumes an ephemeral thread.
      when: (error) => isPassing(error) && !route.ephemeral && Date.now() < giveUpAt,
    });
  } catch (error) {
    if (isConnectionError(error) || !(error instanceof CodexError)) throw error;
    // A thread that was never stored has had no turn.
    if (error.kind === "not-found" && !route.ephemeral && !route.wasStored) snapshot.turns = [];
    else if (!snapshot.running && (route.turn ?? threadId !== route.threadId))
      await stopUnseen(threadId, router, request);
  }
  return snapshot;
}

async function fill(
  snapshot: Snapshot,
  route: Route,
  request: Request,
  mayBeStarting: boolean,
): Promise<void> {
  const { threadId } = snapshot;
  const status = async (): Promise<string> =>
    (await request("thread/read", { threadId })).thread.status.type;
  const changing = new Error("The thread's status and its stored turns disagree.");
  if (mayBeStarting) await untilStatusIsTrue(request, threadId);
  // A sub-agent that has ended and been unloaded is only read.
  if (threadId === route.threadId || (await status()) !== "notLoaded")
    snapshot.running = (await route.resume(request, threadId)).thread.status?.type === "active";
  await retry(
    async () => {
      snapshot.turns = await newestTurns(request, threadId, snapshot.running);
      if (snapshot.running === (snapshot.turns[0]?.status === "inProgress")) return;
      snapshot.running = (await status()) === "active";
      throw changing;
    },
    { delays: RETRY_DELAYS.snapshot, when: (error) => error === changing },
  ).catch((error: unknown) => {
    if (error !== changing) throw error;
  });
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

async function newestTurns(
  request: Request,
  threadId: string,
  running: boolean,
): Promise<StoredTurn[]> {
  try {
    return await Array.fromAsync(
      newestWholeTurns({ request, remote: true }, threadId, NEWEST_TURNS),
    );
  } catch (error) {
    // A thread is stored only once its first turn is under way.
    if (running && isNotStoredYet(error)) return [];
    throw error;
  }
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
