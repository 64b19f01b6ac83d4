import { Supervisor, prepareBranchTurn } from "../src/index.ts";

/** The least that a program must do to have branches: sessions in a map, and one connection. */
export function memoryHost(codex) {
  const states = new Map();
  const queues = new Map();
  async function lock(name) {
    const { promise, resolve } = Promise.withResolvers();
    const ahead = queues.get(name);
    queues.set(name, promise);
    await ahead;
    return { [Symbol.asyncDispose]: async () => resolve() };
  }
  const host = {
    settings: { enabled: true, server: "local", remotes: {} },
    read: async (session) => states.get(session),
    readAll: async () => [...states].map(([session, state]) => ({ session, ...state })),
    hold: async (session) => ({
      ...(await lock(session)),
      state: states.get(session),
      save: async (state) => void states.set(session, state),
      forget: async () => void states.delete(session),
    }),
    lockSources: () => lock(Symbol.for("sources")),
    connect: async () => ({ codex, async [Symbol.asyncDispose]() {} }),
  };
  return {
    host,
    states,
    supervisor: new Supervisor(host),
    async prepare(session, request) {
      await using held = await host.hold(session);
      return await prepareBranchTurn(host, held, { session, ...request });
    },
  };
}
