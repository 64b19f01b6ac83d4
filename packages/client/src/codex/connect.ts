import {
  isAtLeast,
  MINIMUM_CODEX_VERSION,
  PINNED_CODEX_VERSION,
  versionFromUserAgent,
} from "@codex-harness/protocol";
import { Secrets, secretsInHeader, secretsInText } from "@codex-harness/secrets";
import { abortable, retry, within } from "../async.ts";
import { RETRY_DELAYS, TIME } from "../budgets.ts";
import { Codex } from "./codex.ts";
import type { Connection, ProviderTimeouts } from "../connection/connection.ts";
import type { Handlers } from "../connection/handlers.ts";
import { type Dial, Link } from "../connection/link.ts";
import {
  type Credential,
  type Login,
  OWN_LOGIN,
  remoteLogin,
  spawnedLogin,
} from "../connection/login.ts";
import { createRequest } from "../rpc/requests.ts";
import { Router } from "../connection/router.ts";
import { Rpc } from "../rpc/rpc.ts";
import type { WireFrame } from "../rpc/wire-frame.ts";
import { CodexError } from "../errors.ts";
import { findCodex } from "../find-codex.ts";
import { requireRecentNode } from "../runtime.ts";
import { withDirectLoopback } from "../transport/direct-loopback.ts";
import { stdioTransport } from "../transport/stdio.ts";
import type { OpenTransport } from "../transport/transport.ts";

export interface ConnectOptions {
  /** The Codex executable. By default that of `@openai/codex` if installed, else `codex` on the PATH. */
  command?: string | undefined;
  /** By default `app-server --listen stdio://`. */
  args?: string[] | undefined;
  /** Changes to the environment that Codex inherits. `undefined` removes a variable. */
  env?: Record<string, string | undefined> | undefined;
  /** A running server to use instead: `ws://`, `wss://` or `unix://`. */
  url?: string | undefined;
  authToken?: string | undefined;
  headers?: Record<string, string> | undefined;
  credential?: Credential | undefined;
  /** Answers for requests that neither the turn nor its thread handles. */
  handlers?: Handlers | undefined;
  /** Sees every frame, in both directions. */
  tap?: ((frame: WireFrame) => void) | undefined;
  /** Bounds each control call, never a turn. By default 60,000. */
  requestTimeoutMs?: number | undefined;
  /** How soon a server that has work open, and answers no probe, is given up. By default 30,000. */
  livenessMs?: number | undefined;
  /** How long a turn waits for the model's provider. */
  provider?: ProviderTimeouts | undefined;
  /** How Codex names you to OpenAI and in its thread list. */
  clientInfo?: { name: string; version: string } | undefined;
  /** Abandons connecting. It has no hold on the connection once made. */
  signal?: AbortSignal | undefined;
}

const DEFAULT_ARGS = ["app-server", "--listen", "stdio://"];
const DEFAULT_CLIENT_INFO = { name: "codex-harness", version: "0" };

/** Starts a Codex app-server, or reaches a running one, and checks that it is recent enough. */
export async function connect(options: ConnectOptions = {}): Promise<Codex> {
  requireRecentNode();
  requirePositive(options.provider ?? {});
  const connection = await retry(() => open(options), {
    delays: RETRY_DELAYS.start,
    // Only a server that started and then exited has a `stderr`.
    when: (error) => error instanceof CodexError && error.stderr !== undefined,
    signal: options.signal,
  });
  return new Codex(connection);
}

async function open(options: ConnectOptions): Promise<Connection> {
  const {
    signal,
    credential,
    requestTimeoutMs = TIME.request,
    livenessMs = TIME.liveness,
    clientInfo = DEFAULT_CLIENT_INFO,
  } = options;
  signal?.throwIfAborted();
  const env = withDirectLoopback({ ...process.env, ...options.env });
  const remote = options.url !== undefined;
  const login = credential ? (remote ? remoteLogin : spawnedLogin)(credential) : OWN_LOGIN;
  const secrets = secretsOf(options, env);
  // `codex app-server proxy` is spawned like a server of our own, but leads to a running one.
  const shared = remote || options.args?.includes("proxy") === true;
  const router = new Router({ ...options.handlers, ...login.handlers }, shared);
  const transport = await chooseTransport({ ...options, env }, login, secrets);
  const dial: Dial = async (listener, abandon) => {
    const rpc = new Rpc({ open: transport, listener, secrets, tap: options.tap });
    const request = createRequest(rpc, requestTimeoutMs);
    try {
      const server = await request(
        "initialize",
        { clientInfo, capabilities: { experimentalApi: true } },
        { signal: abandon },
      );
      const version = requireSupportedVersion(server?.userAgent);
      await rpc.notify("initialized");
      const loggedIn = abortable(Promise.resolve(login.logIn?.(request)), abandon);
      await within(loggedIn, requestTimeoutMs, () => slowLogin(requestTimeoutMs));
      const { codexHome, platformFamily } = server;
      return { rpc, request, version, codexHome, platformFamily };
    } catch (error) {
      await rpc.close(undefined, { force: remote });
      throw error;
    }
  };
  const line = await dial(router, signal);
  if (!remote) secrets.codexHome = line.codexHome;
  const link = new Link(line, { router, livenessMs, redial: remote ? dial : undefined });
  return {
    version: line.version,
    codexHome: line.codexHome,
    platformFamily: line.platformFamily,
    remote,
    request: router.ownTurns.watchRequests(link.request),
    requestTimeoutMs,
    providerTimeouts: options.provider ?? {},
    router,
    secrets,
    login,
    env,
    signal: link.signal,
    abandonedResumes: new Map(),
    unreachable: () => link.unreachable,
    killStrays: (strays) => line.rpc.killStrays(strays),
    close: () => link.close(),
  };
}

function secretsOf(
  { url = "", args = [], authToken, headers = {} }: ConnectOptions,
  env: NodeJS.ProcessEnv,
): Secrets {
  const secrets = new Secrets();
  // A variable that is kept from the server is still a secret, which a command may find in a file.
  secrets.addEnvironment(process.env);
  secrets.addEnvironment(env);
  secrets.add(authToken);
  secrets.addFound(secretsInText([url, ...args].join(" ")));
  for (const [name, value] of Object.entries(headers))
    secrets.addFound(secretsInHeader(name, value));
  return secrets;
}

function requirePositive({ unreachableMs, silenceMs }: ProviderTimeouts): void {
  for (const [name, ms] of Object.entries({ unreachableMs, silenceMs }))
    if (ms !== undefined && !(typeof ms === "number" && ms > 0))
      throw new CodexError(
        "invalid",
        `"provider.${name}" must be a number of milliseconds above 0, or Infinity for no limit.`,
      );
}

function slowLogin(ms: number): CodexError {
  return new CodexError(
    "timeout",
    `Logging in with the given credential took over ${ms} ms. Check where its tokens come from.`,
  );
}

async function chooseTransport(
  {
    url,
    authToken,
    headers,
    command,
    args = DEFAULT_ARGS,
    env,
  }: ConnectOptions & { env: NodeJS.ProcessEnv },
  login: Login,
  secrets: Secrets,
): Promise<OpenTransport> {
  if (url === undefined) {
    return stdioTransport(
      { command: command ?? findCodex() ?? "codex", args: [...args, ...(login.args ?? [])], env },
      secrets,
    );
  }
  const allHeaders = {
    ...headers,
    ...(authToken && { Authorization: `Bearer ${authToken.trim()}` }),
  };
  // Loaded on demand: most callers spawn Codex and never need `ws`.
  const { webSocketTransport } = await import("../transport/websocket.ts");
  return webSocketTransport(url, allHeaders);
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
