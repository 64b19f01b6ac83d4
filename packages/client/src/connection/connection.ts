import {
  isAtLeast,
  MINIMUM_CODEX_VERSION,
  PINNED_CODEX_VERSION,
  versionFromUserAgent,
} from "@codex-harness/protocol";
import type { Secrets } from "@codex-harness/secrets";
import { abortable, within } from "../async.ts";
import { CodexError, messageOf } from "../errors.ts";
import { watchLiveness } from "../rpc/liveness.ts";
import type { Request, RequestOptions } from "../rpc/requests.ts";
import { Rpc, type RpcListener, type RpcOptions } from "../rpc/rpc.ts";
import type { Strays } from "../transport/process-tree.ts";
import type { Handlers } from "./handlers.ts";
import type { Login } from "./login.ts";
import { Router } from "./router.ts";

export interface ProviderTimeouts {
  /** How long the provider may stay out of reach before the turn fails as `connection`. By default 60,000. */
  unreachableMs?: number | undefined;
  /**
   * How long the provider may send nothing before the request is tried again. After a second
   * silence the turn fails as `timeout`. By default the provider's `stream_idle_timeout_ms` in
   * Codex's config, or else 300,000.
   */
  silenceMs?: number | undefined;
}

interface Settings extends Omit<RpcOptions, "listener"> {
  remote: boolean;
  shared: boolean;
  login: Login;
  env: NodeJS.ProcessEnv;
  handlers: Handlers;
  livenessMs: number;
  providerTimeouts: ProviderTimeouts;
  clientInfo: { name: string; version: string };
}

interface Handshake {
  rpc: Rpc;
  version: string;
  codexHome: string;
  platformFamily: string;
}

/** What stopping a turn takes. It must get through, and does no harm twice. */
const REPEATABLE = /^(turn\/interrupt|thread\/(turns\/list|backgroundTerminals\/\w+))$/;

/** A connection to one server. It has one `Rpc` at a time, and replaces one whose socket drops in mid-turn. */
export class Connection {
  readonly version: string;
  readonly codexHome: string;
  readonly platformFamily: string;
  /** The server is not ours, and its turns outlive the connection. */
  readonly remote: boolean;
  readonly request: Request;
  readonly requestTimeoutMs: number;
  readonly providerTimeouts: ProviderTimeouts;
  readonly router: Router;
  readonly secrets: Secrets;
  readonly login: Login;
  /** The caller's environment with its overrides, which is also a spawned server's. */
  readonly env: NodeJS.ProcessEnv;
  /** By thread: a resume whose caller gave up, until Codex has answered it and been told to let go. */
  readonly abandonedResumes: Map<string, Promise<void>> = new Map();
  /** The connection ended because the server could not be dialled again. */
  unreachable: boolean = false;
  readonly #settings: Settings;
  readonly #lifetime: AbortController = new AbortController();
  #rpc: Rpc;
  /** Why the last `Rpc` ended. */
  #loss: CodexError | undefined;
  #rejoining: Promise<void> | undefined;
  #inFlight: number = 0;

  static async open(settings: Settings, signal: AbortSignal | undefined): Promise<Connection> {
    const router = new Router(settings.handlers, settings.shared);
    return new Connection(settings, router, await handshake(settings, router, signal));
  }

  private constructor(settings: Settings, router: Router, server: Handshake) {
    this.version = server.version;
    this.codexHome = server.codexHome;
    this.platformFamily = server.platformFamily;
    this.remote = settings.remote;
    this.request = router.ownTurns.watchRequests(this.#send.bind(this) as Request);
    this.requestTimeoutMs = settings.requestTimeoutMs;
    this.providerTimeouts = settings.providerTimeouts;
    this.router = router;
    this.secrets = settings.secrets;
    this.login = settings.login;
    this.env = settings.env;
    this.#settings = settings;
    this.#rpc = server.rpc;
    if (!this.remote) this.secrets.codexHome = this.codexHome;
    this.#watch();
  }

  /** Aborts when the connection ends, with a `CodexError` that says why. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  killStrays(strays: Strays): Promise<void> {
    return this.#rpc.killStrays(strays);
  }

  async close(): Promise<void> {
    this.#loss = asLost(new CodexError("connection", "The connection to Codex was closed."));
    this.#end(this.#loss);
    await Promise.all([this.#rpc.close(), this.#rejoining]);
    // A rejoin may just have succeeded.
    await this.#rpc.close();
  }

  // This sends every method. One name stands for them all, since `request` has the real types.
  async #send(method: "model/list", params: object, options?: RequestOptions): Promise<unknown> {
    while (true) {
      while (this.#rejoining) await abortable(this.#rejoining, options?.signal);
      this.signal.throwIfAborted();
      const rpc = this.#rpc;
      this.#inFlight++;
      try {
        return await rpc.request(method, params, options);
      } catch (error) {
        if (!rpc.signal.aborted || error !== rpc.signal.reason) throw error;
        if (!REPEATABLE.test(method)) throw this.#loss;
      } finally {
        this.#inFlight--;
      }
    }
  }

  #watch(): void {
    const rpc = this.#rpc;
    if (rpc.signal.aborted) return this.#dropped(rpc.signal.reason);
    const hasWork = (): boolean => this.#inFlight > 0 || this.router.busySubscriptions().length > 0;
    watchLiveness(rpc, hasWork, this.#settings.livenessMs);
    rpc.signal.addEventListener("abort", () => this.#dropped(rpc.signal.reason));
  }

  #dropped(reason: CodexError): void {
    if (this.signal.aborted) return;
    const loss = asLost(reason);
    this.#loss = loss;
    if (!this.remote || !loss.lost || this.router.busySubscriptions().length === 0)
      return this.#end(loss);
    this.#rejoining = this.#rejoin(loss);
    this.router.dropped(loss);
  }

  async #rejoin(loss: CodexError): Promise<void> {
    try {
      const { rejoin } = await import("./rejoin.ts");
      const { rpc, catchUp } = await rejoin(this.#redial.bind(this), this.router, this.signal);
      this.#rpc = rpc;
      this.#rejoining = undefined;
      catchUp();
      this.#watch();
    } catch (cause) {
      this.#rejoining = undefined;
      this.unreachable = !this.signal.aborted;
      const message = `${loss.message} Reconnecting failed: ${messageOf(cause)}`;
      this.#end(new CodexError("connection", message, { cause, lost: true }));
    }
  }

  async #redial(listener: RpcListener, signal: AbortSignal): Promise<Rpc> {
    const { rpc, version, codexHome } = await handshake(this.#settings, listener, signal);
    if (version === this.version && codexHome === this.codexHome) return rpc;
    await rpc.close(undefined, { force: true });
    throw new CodexError("version", "A different app-server now answers there.");
  }

  #end(reason: CodexError): void {
    this.#lifetime.abort(reason);
    this.router.withdrawRequests();
  }
}

async function handshake(
  settings: Settings,
  listener: RpcListener,
  signal: AbortSignal | undefined,
): Promise<Handshake> {
  const { clientInfo, login, requestTimeoutMs, remote } = settings;
  const rpc = new Rpc({ ...settings, listener });
  try {
    const params = { clientInfo, capabilities: { experimentalApi: true } };
    const server = await rpc.request("initialize", params, { signal });
    const version = requireSupportedVersion(server?.userAgent);
    await rpc.notify("initialized");
    const loggedIn = abortable(Promise.resolve(login.logIn?.(rpc.request)), signal);
    await within(loggedIn, requestTimeoutMs, () => slowLogin(requestTimeoutMs));
    return { rpc, version, codexHome: server.codexHome, platformFamily: server.platformFamily };
  } catch (error) {
    await rpc.close(undefined, { force: remote });
    throw error;
  }
}

// A frame that was too large would be just as large on the next connection, so that is no loss.
function asLost(reason: CodexError): CodexError {
  const { kind, message, cause, stderr } = reason;
  return kind === "connection"
    ? new CodexError(kind, message, { cause, stderr, lost: true })
    : reason;
}

function slowLogin(ms: number): CodexError {
  return new CodexError(
    "timeout",
    `Logging in with the given credential took over ${ms} ms. Check where its tokens come from.`,
  );
}

function requireSupportedVersion(userAgent: unknown): string {
  const version = versionFromUserAgent(userAgent);
  if (version && isAtLeast(version, MINIMUM_CODEX_VERSION)) return version;
  const found = version ? `This app-server is Codex ${version}` : "This app-server gave no version";
  const cure = `Install @openai/codex@${PINNED_CODEX_VERSION} and point "command" or "url" at it.`;
  throw new CodexError(
    "version",
    `${found}, but ${MINIMUM_CODEX_VERSION} or later is needed. ${cure}`,
  );
}
