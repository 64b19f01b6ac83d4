import { EventEmitter, once } from "node:events";
import { WebSocket } from "ws";

const OWNER_SCOPES = ["admin", "read", "write", "approvals", "questions"];

export interface DialOptions {
  approver?: boolean;
  scopes?: string[];
}

interface Message {
  role?: string;
  content?: string | { text?: string }[];
}

interface ChatEvent {
  runId: string;
  state: string;
  message?: Message;
  errorMessage?: string;
}

export interface GatewayClient {
  rpc<Payload = unknown>(method: string, params: object): Promise<Payload>;
  /** Sends a message, and resolves with the run's last `chat` event and all that came before it. */
  chat(
    sessionKey: string,
    message: string,
    more?: { onEvent?(this: void, event: ChatEvent): void },
  ): Promise<ChatEvent & { text: string | undefined; events: ChatEvent[] }>;
  history(sessionKey: string): Promise<string[]>;
  /** Emits each event's payload under its name. */
  frames: EventEmitter;
  hangUp(): Promise<unknown>;
}

/** An operator's connection to a gateway, as its own web chat makes one. */
export async function dialGateway(
  port: number,
  token: string,
  { approver = true, scopes = OWNER_SCOPES }: DialOptions = {},
): Promise<GatewayClient> {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const frames = new EventEmitter().setMaxListeners(0);
  socket.on("error", () => {});
  socket.on("message", (data: Buffer) => {
    const frame = JSON.parse(String(data));
    frames.emit(
      frame.type === "res" ? frame.id : frame.event,
      frame.type === "res" ? frame : frame.payload,
    );
  });

  async function rpc<Payload>(method: string, params: object): Promise<Payload> {
    const id = crypto.randomUUID();
    socket.send(JSON.stringify({ type: "req", id, method, params }));
    const [{ ok, payload, error }] = await once(frames, id);
    if (!ok) throw new Error(`${method}: ${error.message}`);
    return payload;
  }

  const chat: GatewayClient["chat"] = async (sessionKey, message, { onEvent, ...more } = {}) => {
    const runId = crypto.randomUUID();
    const events: ChatEvent[] = [];
    const ended = Promise.withResolvers<ChatEvent>();
    const listen = (event: ChatEvent): void => {
      if (event.runId !== runId) return;
      events.push(event);
      onEvent?.(event);
      if (["final", "error", "aborted"].includes(event.state)) ended.resolve(event);
    };
    frames.on("chat", listen);
    try {
      await rpc("chat.send", { sessionKey, message, idempotencyKey: runId, ...more });
      const last = await ended.promise;
      return { ...last, text: textOf(last.message) || last.errorMessage, events };
    } finally {
      frames.off("chat", listen);
    }
  };

  const history = async (sessionKey: string): Promise<string[]> =>
    (await rpc<{ messages: Message[] }>("chat.history", { sessionKey })).messages.map(
      (message) => `${message.role}: ${textOf(message)}`,
    );

  await once(frames, "connect.challenge");
  await rpc("connect", {
    minProtocol: 4,
    maxProtocol: 4,
    role: "operator",
    auth: { token },
    client: { id: "gateway-client", mode: "backend", version: "0", platform: process.platform },
    scopes: scopes.map((scope) => `operator.${scope}`),
    caps: approver ? ["tool-events", "approvals", "plugin-approvals"] : [],
  });
  return { rpc, chat, history, frames, hangUp: () => (socket.close(), once(socket, "close")) };
}

function textOf({ content = "" }: Message = {}): string {
  return typeof content === "string" ? content : content.map((part) => part.text ?? "").join("");
}
