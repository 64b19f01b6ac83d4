import type { RequestId, ServerNotification } from "@codex-harness/protocol";
import type { Secrets } from "@codex-harness/secrets";
import {
  CancellationReceiverStrategy,
  type CancellationToken,
  createMessageConnection,
  type DataCallback,
  ErrorCodes,
  Event,
  type Message,
  type MessageConnection,
  ResponseError,
} from "vscode-jsonrpc/node";
import { callListener } from "../async.ts";
import { inMiB, LIMITS } from "../budgets.ts";
import { requestError } from "../classify.ts";
import { CodexError } from "../errors.ts";
import type { Strays } from "../transport/process-tree.ts";
import type { OpenTransport, Transport } from "../transport/transport.ts";
import { createRequest, type Request } from "./requests.ts";
import { LazyFrame, type WireFrame } from "./wire-frame.ts";

export interface ServerRequest {
  id: RequestId;
  method: string;
  params: unknown;
}

export interface RpcListener {
  notification(notification: ServerNotification): void;
  /** Resolves with the answer, or with nothing to send an error. */
  request(request: ServerRequest): Promise<unknown>;
}

export interface RpcOptions {
  open: OpenTransport;
  listener: RpcListener;
  secrets: Secrets;
  tap: ((frame: WireFrame) => void) | undefined;
  requestTimeoutMs: number;
}

type Incoming = Partial<ServerRequest>;

const TOO_LARGE = `is over the limit of ${inMiB(LIMITS.sentBytes)} for a message to Codex, and was not sent.`;

/** What a listener resolves with to leave a request to the server's other clients. */
export const NO_ANSWER: unique symbol = Symbol("no answer");

const NO_OP: { dispose(): void } = { dispose() {} };

/**
 * JSON-RPC over one transport. Messages are handled in wire order, and the code that awaits a
 * response runs before the next message is handled.
 */
export class Rpc {
  readonly request: Request;
  readonly #options: RpcOptions;
  readonly #lifetime: AbortController = new AbortController();
  readonly #transport: Transport;
  readonly #connection: MessageConnection;
  readonly #unanswered: Set<RequestId> = new Set();
  #toLibrary: DataCallback = () => {};
  /** The message in the library's queue, and everything that arrived behind it. */
  #held: { id: RequestId; backlog: (Incoming | CodexError)[] } | undefined;

  constructor(options: RpcOptions) {
    this.#options = options;
    this.request = createRequest(
      (method, params, token) => this.#send(method, params, token),
      options.requestTimeoutMs,
    );
    this.#connection = this.#createConnection();
    this.#connection.onRequest((method, params) => this.#answer(method, params));
    this.#connection.listen();
    this.#transport = options.open({
      frame: (text) => this.#read(text),
      closed: (reason) => this.#handle(reason),
    });
  }

  /** Aborts when the connection ends, with a `CodexError` as its reason. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  async #send(method: string, params: unknown, token: CancellationToken): Promise<unknown> {
    try {
      const result = await this.#connection.sendRequest(method, params, token);
      if (method === "config/read")
        this.#options.secrets.addUserConfig((result as { config?: unknown } | null)?.config);
      return result;
    } catch (error) {
      this.signal.throwIfAborted();
      if (!(error instanceof ResponseError)) throw error;
      const { code, message, data } = error;
      if (data instanceof CodexError) throw data;
      throw requestError(method, { code, data, message: this.#options.secrets.mask(message) });
    }
  }

  notify(method: string): Promise<void> {
    this.signal.throwIfAborted();
    return this.#connection.sendNotification(method);
  }

  bytesReceived(): number {
    return this.#transport.bytesReceived();
  }

  async killStrays(strays: Strays): Promise<void> {
    await this.#transport.killStrays?.(strays);
  }

  /** Asks the cheapest question, ahead of any queue. Only the arrival of an answer matters. */
  probe(): void {
    this.#write({ id: "probe", method: "thread/loaded/list", params: { limit: 1 } });
  }

  close(
    reason: CodexError = new CodexError("connection", "The connection to Codex was closed."),
    { force = false } = {},
  ): Promise<void> {
    this.#lifetime.abort(reason);
    this.#connection.dispose();
    return this.#transport.close(force);
  }

  #createConnection(): MessageConnection {
    const silent = { ...NO_OP, onError: Event.None, onClose: Event.None };
    const listen = (callback: DataCallback): typeof NO_OP => {
      this.#toLibrary = callback;
      return NO_OP;
    };
    // Codex cannot cancel a request. Answering it ourselves makes the library forget it.
    const sendCancellation = async (_: unknown, id: RequestId): Promise<void> =>
      this.#handle({ id, error: { code: -32800, message: "cancelled" } } as Incoming);
    return createMessageConnection(
      { ...silent, onPartialMessage: Event.None, listen },
      { ...silent, end() {}, write: async (message) => this.#write(message) },
      undefined,
      {
        cancellationStrategy: {
          receiver: CancellationReceiverStrategy.Message,
          sender: { sendCancellation, cleanup() {} },
        },
      },
    );
  }

  #write({
    jsonrpc: _,
    ...message
  }: Incoming & Partial<Message> & { error?: object; result?: unknown }): void {
    if (this.signal.aborted || message.result === NO_ANSWER) return;
    const text = this.#options.secrets.stringify(message);
    if (Buffer.byteLength(text) > LIMITS.sentBytes) {
      const { id = "", method } = message;
      const error = { code: ErrorCodes.InvalidRequest, message: `The answer ${TOO_LARGE}` };
      if (!method) return this.#write({ id, error });
      // The library forgets a request only once it is answered, so our own error rides in an answer.
      const data = new CodexError("limit", `${method} ${TOO_LARGE}`);
      return this.#handle({ id, error: { ...error, data } } as Incoming);
    }
    this.#tap("sent", text, message);
    this.#transport.send(text);
  }

  #read(text: string): void {
    let message: Incoming | null;
    try {
      message = JSON.parse(text);
    } catch {
      return; // A wrapper script's banner, or a blank line.
    }
    this.#tap("received", text, message);
    if (message) this.#handle(message);
  }

  #tap(direction: WireFrame["direction"], text: string, parsed: Incoming | null): void {
    const { tap, secrets } = this.#options;
    if (tap) callListener(tap, new LazyFrame(direction, parsed?.method, text, secrets));
  }

  // The library hands over one message for each `setImmediate`, which is too slow for a stream of
  // deltas. So notifications go round it, and wait only while an earlier message is inside it.
  #handle(message: Incoming | CodexError): void {
    if (this.signal.aborted) return;
    if (this.#held) this.#held.backlog.push(message);
    else if (message instanceof CodexError) void this.close(message);
    else if (message.id === undefined)
      this.#options.listener.notification(message as ServerNotification);
    // A resume resends the server requests that are still open.
    else if (!message.method || !this.#unanswered.has(message.id))
      this.#handOver(message.id, message);
  }

  #handOver(id: RequestId, message: Incoming): void {
    const backlog: (Incoming | CodexError)[] = [];
    this.#held = { id, backlog };
    this.#toLibrary(message as Message);
    setImmediate(() => {
      this.#held = undefined;
      for (const next of backlog) this.#handle(next);
    });
  }

  async #answer(method: string, params: unknown): Promise<unknown> {
    const id = this.#held?.id ?? "";
    this.#unanswered.add(id);
    try {
      const answer = await this.#options.listener.request({ id, method, params });
      if (answer !== undefined) return answer;
      throw new ResponseError(ErrorCodes.MethodNotFound, `The client has no answer to ${method}.`);
    } finally {
      this.#unanswered.delete(id);
    }
  }
}
