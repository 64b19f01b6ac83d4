import { createServer } from "node:http";
import { type Duplex, PassThrough } from "node:stream";
import { PINNED_CODEX_VERSION } from "@codex-harness/protocol";
import { WebSocketServer } from "ws";
import { closeServer, listenOnLoopback } from "./network/loopback.ts";

// Tests send whatever they like, valid or not, so frames are loosely typed.
// oxlint-disable-next-line typescript/no-explicit-any
type Loose = any;

export interface Frame {
  id?: number | string;
  method?: string;
  params?: Loose;
  result?: Loose;
  error?: { code: number; message: string; data?: unknown };
}

/** One client's connection to the fake. */
export interface FakePeer {
  notify(method: string, params: object): void;
  /** Sends a server request, and resolves with the frame that answers it. */
  request(method: string, params: object, id?: number | string): Promise<Frame>;
  /** Sends bytes as they are: one WebSocket message, or part of the stdio stream. */
  raw(data: string | Uint8Array): void;
  /** Ends the connection, after what was already sent. */
  hangUp(): void;
}

/** Returns the result, throws `{ code, message }` for an error, or never settles. */
export type FakeHandler = (params: Loose, peer: FakePeer) => unknown;

export interface FakeAppServer extends AsyncDisposable {
  readonly url: string;
  /** A command that speaks for this fake over stdio, in place of `codex app-server`. */
  readonly stdio: { command: string; args: string[] };
  /** Every frame received, oldest first. */
  readonly received: Frame[];
  close(): Promise<void>;
}

/** The ids that the default handlers give out. */
export const FAKE_IDS = { threadId: "thread-1", turnId: "turn-1" } as const;

const opened = (): object => ({
  thread: { id: FAKE_IDS.threadId, status: { type: "idle" } },
  model: "fake",
  modelProvider: "fake",
});

const DEFAULT_HANDLERS: Record<string, FakeHandler> = {
  initialize: () => ({ userAgent: `fake/${PINNED_CODEX_VERSION} (fake)`, codexHome: "/fake" }),
  "account/read": () => ({ account: null, requiresOpenaiAuth: false }),
  "config/read": () => ({ config: {} }),
  "thread/start": opened,
  "thread/resume": opened,
  "thread/unsubscribe": () => ({ status: "unsubscribed" }),
};

// Joins stdio to the fake by an HTTP CONNECT. The fake's first byte says that it is ready.
const STDIO_BRIDGE = `
  const socket = require("node:net").connect(Number(process.argv[1]), "127.0.0.1").setNoDelay();
  socket.write("CONNECT stdio:0 HTTP/1.1\\r\\n\\r\\n");
  socket.once("data", () => process.stdin.pipe(socket).pipe(process.stdout));
  socket.on("end", () => process.stdout.write("", () => process.exit())).on("error", () => process.exit(1));`;

/** An app-server for what the real one will not do on demand: hang, send garbage, reorder. */
export async function fakeAppServer(
  handlers: Record<string, FakeHandler> = {},
): Promise<FakeAppServer> {
  const allHandlers = { ...DEFAULT_HANDLERS, ...handlers };
  const received: Frame[] = [];
  const sockets = new Set<Duplex>();
  const server = createServer().on("connection", (socket) =>
    sockets.add(socket.on("error", () => {})),
  );

  new WebSocketServer({ server }).on("connection", (socket) => {
    const link = {
      raw: (data: string | Uint8Array) => socket.send(data),
      hangUp: () => socket.close(),
    };
    const receive = serve(link, allHandlers, received);
    socket.on("message", (data: Buffer) => receive(data.toString()));
  });
  server.on("connect", (_, socket: Duplex) => {
    const link = {
      raw: (data: string | Uint8Array) => socket.write(data),
      hangUp: () => socket.end(),
    };
    const receive = serve(link, allHandlers, received);
    let partial = "";
    socket.on("end", link.hangUp).write("\n");
    socket.pipe(new PassThrough({ encoding: "utf8" })).on("data", (text: string) => {
      const lines = (partial + text).split("\n");
      partial = lines.pop() ?? "";
      lines.forEach(receive);
    });
  });
  const port = await listenOnLoopback(server);

  function close(): Promise<void> {
    for (const socket of sockets) socket.destroy();
    return closeServer(server);
  }
  const stdio = { command: process.execPath, args: ["-e", STDIO_BRIDGE, String(port)] };
  return { url: `ws://127.0.0.1:${port}`, stdio, received, close, [Symbol.asyncDispose]: close };
}

function serve(
  link: Pick<FakePeer, "raw" | "hangUp">,
  handlers: Record<string, FakeHandler>,
  received: Frame[],
): (text: string) => void {
  const waiting = new Map<Frame["id"], (answer: Frame) => void>();
  const send = (frame: Frame): void => link.raw(`${JSON.stringify(frame)}\n`);
  const peer: FakePeer = {
    ...link,
    notify: (method, params) => send({ method, params }),
    request: (method, params, id = waiting.size) =>
      new Promise((resolve) => {
        waiting.set(id, resolve);
        send({ id, method, params });
      }),
  };

  async function answer(id: number | string, method: string, params: unknown): Promise<void> {
    try {
      const handler = handlers[method];
      if (!handler) throw new Error(`Invalid request: unknown variant \`${method}\``);
      send({ id, result: (await handler(params, peer)) ?? {} });
    } catch (error) {
      const { code = -32600, message, data } = error as Loose;
      send({ id, error: { code, message, data } });
    }
  }
  return (text) => {
    const frame: Frame = JSON.parse(text);
    received.push(frame);
    if (frame.method === undefined) waiting.get(frame.id)?.(frame);
    else if (frame.id !== undefined) void answer(frame.id, frame.method, frame.params);
  };
}
