// `turn/interrupt` stops the model loop and nothing else. These stop the rest.
import type { Connection } from "../connection/connection.ts";
import { paginate } from "../connection/paging.ts";
import type { Route } from "../connection/router.ts";
import { CodexError } from "../errors.ts";

export function busySubAgents({ router }: Connection, route: Route): string[] {
  return [...route.subAgents].filter((threadId) => router.activityOf(threadId).phase !== "idle");
}

/** Interrupts one turn. That it has just ended by itself is no error. */
export async function interruptTurn(
  { request }: Connection,
  threadId: string,
  turnId: string,
  signal: AbortSignal,
): Promise<void> {
  await request("turn/interrupt", { threadId, turnId }, { signal }).catch(ignoreNothingToStop);
}

export async function stopSubAgents(
  connection: Connection,
  route: Route,
  deadline: AbortSignal,
): Promise<void> {
  const { router, request } = connection;
  const signal = AbortSignal.any([deadline, connection.signal]);
  const stopOne = async (threadId: string): Promise<void> => {
    await router.until(() => router.activityOf(threadId).phase !== "starting", signal);
    const running = router.activityOf(threadId);
    if (running.phase !== "running" || !running.turnId) return;
    await interruptTurn(connection, threadId, running.turnId, signal);
    await router.until(() => router.activityOf(threadId) !== running, signal);
    await request("thread/backgroundTerminals/clean", { threadId }, { signal }).catch(
      ignoreNothingToStop,
    );
  };
  // A sub-agent may start another while it is being stopped.
  for (
    let busy = busySubAgents(connection, route);
    busy.length > 0;
    busy = busySubAgents(connection, route)
  ) {
    await Promise.all(busy.map(stopOne));
  }
}

/** Ends a thread's commands, but for those that `keep` picks by item id. */
export async function stopCommands(
  { request }: Connection,
  threadId: string,
  keep: (itemId: string) => boolean,
  signal: AbortSignal,
): Promise<void> {
  try {
    const terminals = await Array.fromAsync(
      paginate(request, "thread/backgroundTerminals/list", { threadId }, { signal }),
    );
    await Promise.all(
      terminals
        .filter(({ itemId }) => !keep(itemId))
        .map(({ processId }) =>
          request("thread/backgroundTerminals/terminate", { threadId, processId }, { signal }),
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
