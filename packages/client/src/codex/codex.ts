import type { NotificationMethod, ParamsOf, ServerNotifications } from "@codex-harness/protocol";
import type { Connection } from "../connection/connection.ts";
import { type PagedMethod, paginate, type RowOf } from "../rpc/paging.ts";
import type { Request, RequestOptions } from "../rpc/requests.ts";
import type { CodexWarning } from "../connection/warnings.ts";
import { CodexError } from "../errors.ts";
import { withMaskedHistory } from "./masked-history.ts";
import { resumeThread, startThread } from "../thread/open.ts";
import { defaultsOf, readConfig, type ThreadDefaults } from "../thread/user-config.ts";
import type { StartThreadOptions, ThreadOptions } from "../thread/options.ts";
import type { Thread } from "../thread/thread.ts";

/** A connection to one Codex app-server. Make one with `connect`. */
export class Codex implements AsyncDisposable {
  readonly version: string;
  /** The server's `CODEX_HOME`, on its own machine. */
  readonly codexHome: string;
  /** The kind of system that the server runs on: `unix` or `windows`. */
  readonly platformFamily: string;
  /** The server was reached by its `url`. Others may share it, and its turns outlive this connection. */
  readonly remote: boolean;
  /** Aborts when the connection ends, with a `CodexError` that says why. */
  readonly signal: AbortSignal;
  /** Calls any method of the protocol. Known secrets are masked in what it reads of threads' history. */
  readonly request: Request;
  readonly #connection: Connection;
  /** One handle for each open thread, since two would steer each other's turns. */
  readonly #threads: Map<string, Promise<Thread | undefined>> = new Map();

  constructor(connection: Connection) {
    this.#connection = connection;
    this.version = connection.version;
    this.codexHome = connection.codexHome;
    this.platformFamily = connection.platformFamily;
    this.remote = connection.remote;
    this.signal = connection.signal;
    this.request = withMaskedHistory(connection);
  }

  /** What Codex had to say of its set-up when it started. They follow its first answer. */
  get warnings(): CodexWarning[] {
    return this.#connection.router.warnings.ofServer.all;
  }

  async startThread(options: StartThreadOptions = {}): Promise<Thread> {
    const thread = await startThread(this.#connection, options);
    void this.#remember(thread.id, Promise.resolve(thread));
    return thread;
  }

  /**
   * Opens a stored thread. Pass its `tools` again: Codex keeps their declarations, not your code.
   * A thread that is open here already is returned as it is or, given options, closed and reopened.
   */
  resumeThread(id: string, { signal, ...options }: ThreadOptions = {}): Promise<Thread> {
    const earlier = this.#threads.get(id);
    const opening = (async () => {
      const open = await earlier;
      if (open?.state === "running" && Object.keys(options).length > 0) {
        throw new CodexError(
          "busy",
          `Thread ${id} is running a turn. Let it end before reopening the thread with other options.`,
        );
      }
      if (open && open.state !== "closed" && Object.keys(options).length === 0) return open;
      // Codex ignores the options of a resume while we are subscribed.
      await open?.close();
      return resumeThread(this.#connection, id, { ...options, signal });
    })();
    void this.#remember(
      id,
      opening.catch(() => earlier),
    );
    return opening;
  }

  /** The model, provider and service tier that a new thread in `cwd` would get. */
  async defaults(options: Pick<ThreadOptions, "cwd" | "signal"> = {}): Promise<ThreadDefaults> {
    return defaultsOf(this.#connection, await readConfig(this.#connection, options));
  }

  /** Every row of a paged method. A page is fetched only when it is reached. */
  list<M extends PagedMethod>(
    method: M,
    params: ParamsOf<M>,
    options?: RequestOptions,
  ): AsyncGenerator<RowOf<M>, void> {
    return paginate(this.request, method, params, options);
  }

  /** Listens to a raw notification, until the function returned is called. */
  on<M extends NotificationMethod>(
    method: M,
    listener: (params: ServerNotifications[M]) => void,
  ): () => void {
    return this.#connection.router.on(method, listener);
  }

  /** A text, or plain data, with every secret that this connection knows of masked, as in its events. */
  mask(text: string): string;
  mask<Data>(data: Data): Data;
  mask(data: unknown): unknown {
    return this.#connection.secrets.maskAll(data);
  }

  /** Resolves when a spawned server has exited. Turns still running fail with `connection`. */
  close(): Promise<void> {
    return this.#connection.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #remember(id: string, opening: Promise<Thread | undefined>): Promise<void> {
    this.#threads.set(id, opening);
    await (
      await opening
    )?.closed;
    if (this.#threads.get(id) === opening) this.#threads.delete(id);
  }
}
