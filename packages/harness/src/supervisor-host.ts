// The harness's sessions and connections, as the supervision package asks for them.
import type { HeldSession, SessionState, SupervisorHost } from "@codex-harness/supervision";
import { supervisionOptions } from "./connect-options.ts";
import { usersWords } from "./prompt/build-prompt.ts";
import type { Shared } from "./shared.ts";
import type { ThreadBinding } from "./threads/binding.ts";

/** No session can have this name. */
const SOURCES_LOCK = "\0supervision";

/** The rest of the details of a branch that has no thread yet. */
const NO_THREAD = { tools: {}, searchable: false, earlierThreadIds: [], unused: true };

export function supervisorHost(shared: Shared): SupervisorHost {
  const { sessions, settings, pool } = shared;
  async function lock(name: string, signal?: AbortSignal): Promise<AsyncDisposable> {
    const held = await sessions.lock(name, { signal });
    return { [Symbol.asyncDispose]: async () => held[Symbol.dispose]() };
  }
  return {
    settings: settings.supervision,
    usersWords,
    async read(session) {
      const binding = sessions.get(session);
      return binding && stateOf(binding);
    },
    readAll: async () =>
      sessions.list().map((each) => ({ session: each.session, ...stateOf(each) })),
    async hold(session, signal) {
      await using resources = new AsyncDisposableStack();
      resources.use(await lock(session, signal));
      return Object.assign(resources.move(), heldSession(shared, session));
    },
    lockSources: (signal) => lock(SOURCES_LOCK, signal),
    connect: (call, remote) =>
      pool.lease({ ...(remote ?? supervisionOptions(shared, call)), signal: call.signal }),
  };
}

/** The caller holds the session's lock. */
export function heldSession({ sessions, threads }: Shared, session: string): HeldSession {
  const binding = sessions.get(session);
  return {
    state: binding && stateOf(binding),
    async save({ threadId, ...details }) {
      sessions.set(session, {
        threadId,
        details: { ...NO_THREAD, ...binding?.details, ...details },
      });
    },
    forget: () => threads.forget(session),
  };
}

function stateOf({ threadId, details }: ThreadBinding): SessionState {
  const { cwd, modelProvider, detached, branch } = details;
  return { threadId, cwd, modelProvider, detached, branch };
}
