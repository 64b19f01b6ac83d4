import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { FAKE_IDS, fakeAppServer, listeningCodex, scratchCodex } from "@codex-harness/testkit";
import { onTestFinished, vi } from "vitest";
import { connect, findCodex } from "../src/index.ts";

const oldestPackage = createRequire(import.meta.url).resolve("codex-oldest/package.json");
export const OLDEST_CODEX = findCodex(realpathSync(oldestPackage));

export const TRANSPORTS = ["stdio", "websocket", "unix"];

/** Closes `resource` when the test ends, last opened first. */
export function untilTestEnds(resource) {
  onTestFinished(() => resource[Symbol.asyncDispose]());
  return resource;
}

/** The real Codex on a scratch home with the scripted model, and a client connected to it. */
export async function realCodex({
  transport = "stdio",
  command = findCodex(),
  client = {},
  ...options
} = {}) {
  const scratch = untilTestEnds(await scratchCodex(options));
  const server =
    transport === "stdio"
      ? undefined
      : untilTestEnds(await listeningCodex(scratch, { command, transport }));
  const target = server ? { url: server.url, authToken: server.authToken } : { command };
  const reconnect = async (more = {}) =>
    untilTestEnds(
      await connect({ ...target, ...client, ...more, env: { ...scratch.env, ...client.env } }),
    );
  const codex = await reconnect();
  const start = (more = {}) => codex.startThread({ cwd: scratch.cwd, ...more });
  return { ...scratch, server, codex, start, reconnect };
}

export async function fakeCodex(handlers, { transport = "stdio", ...options } = {}) {
  const fake = untilTestEnds(await fakeAppServer(handlers));
  const codex = untilTestEnds(
    await connect({ ...(transport === "stdio" ? fake.stdio : { url: fake.url }), ...options }),
  );
  return {
    fake,
    codex,
    sent: (method) => fake.received.filter((frame) => frame.method === method),
  };
}

export const never = () => new Promise(() => {});

/** A fake's notifications for a final answer, and for the end of its turn. */
export const message = (text, more) => ({
  ...FAKE_IDS,
  item: { type: "agentMessage", id: text, text, phase: "final_answer", ...more },
});
export const completed = (more) => ({
  threadId: FAKE_IDS.threadId,
  turn: { id: FAKE_IDS.turnId, status: "completed", ...more },
});

/** A fake's handlers that accept a turn, announce it, then play `rest`. */
export const turnThat = (rest) => ({
  "turn/start": (_, peer) => {
    const turn = { id: FAKE_IDS.turnId };
    setImmediate(() => {
      peer.notify("turn/started", { threadId: FAKE_IDS.threadId, turn });
      void rest(peer);
    });
    return { turn };
  },
});

/** Puts these timers under the test's control, until it ends. */
export function fakeTimers(...toFake) {
  vi.useFakeTimers({ toFake });
  onTestFinished(() => void vi.useRealTimers());
}

export async function eventsOf(turn, type) {
  return (await Array.fromAsync(turn)).filter((event) => !type || event.type === type);
}

/** Reads the turn up to the first event that matches. */
export async function reach(turn, matches) {
  for await (const event of turn) if (matches(event)) return event;
  throw new Error(`The turn ended first: ${JSON.stringify(await turn.result)}`);
}
