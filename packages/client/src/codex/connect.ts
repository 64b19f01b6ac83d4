import { Secrets, secretsInHeader, secretsInText } from "@codex-harness/secrets";
import { retry } from "../async.ts";
import { RETRY_DELAYS, TIME } from "../budgets.ts";
import { Codex } from "./codex.ts";
import { Connection, type ProviderTimeouts } from "../connection/connection.ts";
import type { Handlers } from "../connection/handlers.ts";
import {
  type Credential,
  type Login,
  OWN_LOGIN,
  remoteLogin,
  spawnedLogin,
} from "../connection/login.ts";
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
  const { signal, credential } = options;
  signal?.throwIfAborted();
  const env = withDirectLoopback({ ...process.env, ...options.env });
  const remote = options.url !== undefined;
  const login = credential ? (remote ? remoteLogin : spawnedLogin)(credential) : OWN_LOGIN;
  const secrets = secretsOf(options, env);
  const settings = {
    open: await chooseTransport({ ...options, env }, login, secrets),
    remote,
    // `codex app-server proxy` is spawned like a server of our own, but leads to a running one.
    shared: remote || options.args?.includes("proxy") === true,
    login,
    secrets,
    env,
    handlers: { ...options.handlers, ...login.handlers },
    tap: options.tap,
    requestTimeoutMs: options.requestTimeoutMs ?? TIME.request,
    livenessMs: options.livenessMs ?? TIME.liveness,
    providerTimeouts: options.provider ?? {},
    clientInfo: options.clientInfo ?? DEFAULT_CLIENT_INFO,
  };
  return Connection.open(settings, signal);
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
