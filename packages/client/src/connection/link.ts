import { abortable } from "../async.ts";
import { CodexError, messageOf } from "../errors.ts";
import { watchLiveness } from "../rpc/liveness.ts";
import type { Request, RequestOptions } from "../rpc/requests.ts";
import type { Router } from "./router.ts";
import type { Rpc, RpcListener } from "../rpc/rpc.ts";

/** One process or socket, past its handshake. */
export interface Line {
  rpc: Rpc;
  request: Request;
  version: string;
  codexHome: string;
  platformFamily: string;
}

export type Dial = (listener: RpcListener, signal: AbortSignal | undefined) => Promise<Line>;

interface LinkOptions {
  router: Router;
  livenessMs: number;
  /** For a server whose turns outlive their socket. */
  redial: Dial | undefined;
}

/** What stopping a turn takes. It must get through, and does no harm twice. */
const REPEATABLE = /^(turn\/interrupt|thread\/(turns\/list|backgroundTerminals\/\w+))$/;

/** The life of a connection: one line to the server, or a new one for each that drops in mid-turn. */
export class Link {
  /** The server could not be dialled again. */
  unreachable: boolean = false;
  readonly #options: LinkOptions;
  readonly #lifetime: AbortController = new AbortController();
  #line: Line;
  /** Why the last line ended. */
  #loss: CodexError | undefined;
  #rejoining: Promise<void> | undefined;
  #inFlight: number = 0;

  constructor(line: Line, options: LinkOptions) {
    this.#options = options;
    this.#line = line;
    this.#watch();
  }

  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  readonly request: Request = (async (
    method: "model/list",
    params: object,
    options?: RequestOptions,
  ) => {
    while (true) {
      while (this.#rejoining) await abortable(this.#rejoining, options?.signal);
      this.signal.throwIfAborted();
      const { request, rpc } = this.#line;
      this.#inFlight++;
      try {
        return await request(method, params, options);
      } catch (error) {
        if (!rpc.signal.aborted || error !== rpc.signal.reason) throw error;
        if (!REPEATABLE.test(method)) throw this.#loss;
      } finally {
        this.#inFlight--;
      }
    }
  }) as Request;

  async close(): Promise<void> {
    this.#end(
      (this.#loss = lost(new CodexError("connection", "The connection to Codex was closed."))),
    );
    await Promise.all([this.#line.rpc.close(), this.#rejoining]);
    // A rejoin may just have succeeded.
    await this.#line.rpc.close();
  }

  #watch(): void {
    const { rpc } = this.#line;
    const { router, livenessMs } = this.#options;
    if (rpc.signal.aborted) return this.#dropped(rpc.signal.reason);
    watchLiveness(rpc, () => this.#inFlight > 0 || router.busyRoutes().length > 0, livenessMs);
    rpc.signal.addEventListener("abort", () => this.#dropped(rpc.signal.reason));
  }

  #dropped(reason: CodexError): void {
    if (this.signal.aborted) return;
    const { router, redial } = this.#options;
    const loss = (this.#loss = lost(reason));
    if (!redial || !loss.lost || router.busyRoutes().length === 0) return this.#end(loss);
    router.dropped(loss);
    this.#rejoining = this.#rejoin(redial, loss);
  }

  async #rejoin(redial: Dial, loss: CodexError): Promise<void> {
    const { router } = this.#options;
    try {
      const { rejoin } = await import("./rejoin.ts");
      const { line, catchUp } = await rejoin(redial, router, this.#line, loss, this.signal);
      [this.#line, this.#rejoining] = [line, undefined];
      catchUp();
      this.#watch();
    } catch (cause) {
      this.#rejoining = undefined;
      this.unreachable = !this.signal.aborted;
      const message = `${loss.message} Reconnecting failed: ${messageOf(cause)}`;
      this.#end(new CodexError("connection", message, { cause, lost: true }));
    }
  }

  #end(reason: CodexError): void {
    this.#lifetime.abort(reason);
    this.#options.router.withdrawRequests();
  }
}

// A frame that was too large would be just as large on the next connection.
function lost(reason: CodexError): CodexError {
  const { kind, message, cause, stderr } = reason;
  return kind === "connection"
    ? new CodexError(kind, message, { cause, stderr, lost: true })
    : reason;
}
