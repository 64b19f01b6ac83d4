// The harness's sessions and connections, as the supervision package asks for them.
import type { HeldSession, SessionState, SupervisorHost } from "@codex-harness/supervision";
import { usersWords } from "../prompt/build-prompt.ts";
import type { ThreadBinding } from "./details.ts";
import type { Services } from "./job.ts";
import type { Session } from "./session.ts";

/** No session can have this name. */
const SOURCES_LOCK = "\0supervision";

/** The rest of the details of a branch that has no thread yet. */
const NO_THREAD = { tools: {}, searchable: false, earlierThreadIds: [], unused: true };

export function supervisorHost(services: Services): SupervisorHost {
  const { sessions, owner, settings, servers } = services;
  return {
    settings: settings.supervision,
    usersWords,
    async read(name) {
      const binding = await sessions.get(name);
      return binding && stateOf(binding);
    },
    readAll: async () =>
      (await sessions.list()).map((each) => ({ session: each.session, ...stateOf(each) })),
    async hold(name, signal) {
      const inUse = await owner.take(name, { signal });
      return { ...inUse, ...heldSession(services, inUse.session) };
    },
    lockSources: (signal) => sessions.lock(SOURCES_LOCK, { signal }),
    connect: (call, remote) => servers.connect(remote ?? servers.forSupervision(call), call.signal),
  };
}

export function heldSession({ transcripts }: Services, session: Session): HeldSession {
  return {
    state: session.binding && stateOf(session.binding),
    save: ({ threadId, ...details }) =>
      session.bind({
        threadId,
        details: { ...NO_THREAD, ...session.binding?.details, ...details },
      }),
    async forget() {
      await transcripts?.session(session.name).reset();
      await session.forget();
    },
  };
}

function stateOf({ threadId, details }: ThreadBinding): SessionState {
  const { cwd, modelProvider, detached, branch } = details;
  return { threadId, cwd, modelProvider, detached, branch };
}
