// `turn/interrupt` stops the model loop and nothing else. These stop the rest.
import { TIME } from "../budgets.ts";
import type { Activity } from "./activity.ts";
import type { Connection } from "./connection.ts";
import { paginate } from "../rpc/paging.ts";
import type { Subscription } from "./router.ts";
import { CodexError } from "../errors.ts";
import type { Machine } from "../turn/machine-types.ts";
import { findSeen } from "../turn/receive.ts";
import { newestTurn } from "../history/turns.ts";

/** `ours` leaves out the sub-agents that are at work for another client's turn. */
type Whose = "ours" | "anyone's";

export function busySubAgents(
  { router }: Connection,
  subscription: Subscription,
  whose: Whose = "ours",
): string[] {
  return [...subscription.subAgents].filter(
    (threadId) =>
      router.activity.of(threadId).phase !== "idle" &&
      (whose === "anyone's" || router.ownTurns.has(threadId)),
  );
}

/** Interrupts one turn. That it has just ended by itself is no error. */
export async function interruptTurn(
  { request }: Connection,
  threadId: string,
  turnId: string,
  signal: AbortSignal,
): Promise<void> {
  await request("turn/interrupt", { threadId, turnId }, { signal, urgent: true }).catch(
    ignoreNothingToStop,
  );
}

/** Stops the turn that a thread is running, whoever started it, and the thread's commands. */
export async function stopThread(
  connection: Connection,
  threadId: string,
  deadline: AbortSignal,
): Promise<void> {
  const { router, request } = connection;
  const signal = AbortSignal.any([deadline, connection.signal]);
  await router.activity.until(() => router.activity.of(threadId).phase !== "starting", signal);
  const running = router.activity.of(threadId);
  if (running.phase !== "running") return;
  // A turn that began before we joined was never announced to us.
  const turnId =
    running.turnId ?? (await newestTurn(request, threadId, { signal, urgent: true }))?.id;
  await interruptTurn(connection, threadId, turnId ?? "", signal);
  await router.activity.until(() => router.activity.of(threadId) !== running, signal);
  await request("thread/backgroundTerminals/clean", { threadId }, { signal, urgent: true }).catch(
    ignoreNothingToStop,
  );
}

export async function stopSubAgents(
  connection: Connection,
  subscription: Subscription,
  deadline: AbortSignal,
  whose: Whose = "ours",
): Promise<void> {
  // A sub-agent may start another while it is being stopped.
  for (
    let busy = busySubAgents(connection, subscription, whose);
    busy.length > 0;
    busy = busySubAgents(connection, subscription, whose)
  ) {
    await Promise.all(busy.map((threadId) => stopThread(connection, threadId, deadline)));
  }
}

/** Stops a turn that Codex accepted after its caller had been told that it failed. */
export async function stopLateTurn(
  connection: Connection,
  threadId: string,
  turnId: string | undefined,
): Promise<void> {
  const { router } = connection;
  const deadline = AbortSignal.timeout(TIME.stop);
  const isRunning = (activity: Activity): boolean =>
    activity.phase === "running" &&
    (turnId ? activity.turnId === turnId : router.ownTurns.has(threadId));
  await router.activity.until(() => isRunning(router.activity.of(threadId)), deadline);
  await stopThread(connection, threadId, deadline);
}

/** Ends the sub-agents and commands of a turn that was sent at `since`. */
export async function stopLeftovers(
  connection: Connection,
  subscription: Subscription,
  { turn, since }: { turn: () => Machine; since: number },
  signal: AbortSignal,
): Promise<void> {
  const commands = [...turn().progress.tools.values()].filter(
    ({ call }) => call.kind === "command",
  );
  const owners = new Set([
    subscription.threadId,
    ...commands.flatMap(({ subAgent }) => subAgent ?? []),
  ]);
  await stopSubAgents(connection, subscription, signal);
  // A server that an earlier turn left running is not this turn's to end.
  const keep = (itemId: string): boolean => subscription.earlierCommands.has(itemId);
  await Promise.all(
    [...owners].map((threadId) => stopCommands(connection, threadId, keep, signal)),
  );
  await connection.killStrays({
    threadIds: [subscription.threadId, ...subscription.subAgents],
    since,
    isKnown: (callId) => keep(callId) || findSeen(turn(), callId) !== undefined,
  });
}

/** Ends a thread's commands, but for those that `keep` picks by item id. */
async function stopCommands(
  { request }: Connection,
  threadId: string,
  keep: (itemId: string) => boolean,
  signal: AbortSignal,
): Promise<void> {
  try {
    const terminals = await Array.fromAsync(
      paginate(request, "thread/backgroundTerminals/list", { threadId }, { signal, urgent: true }),
    );
    await Promise.all(
      terminals
        .filter(({ itemId }) => !keep(itemId))
        .map(({ processId }) =>
          request(
            "thread/backgroundTerminals/terminate",
            { threadId, processId },
            { signal, urgent: true },
          ),
        ),
    );
  } catch (error) {
    ignoreNothingToStop(error);
  }
}

function ignoreNothingToStop(error: unknown): void {
  if (!(
    error instanceof CodexError &&
    (error.kind === "not-found" || error.kind === "unsupported")
  ))
    throw error;
}
