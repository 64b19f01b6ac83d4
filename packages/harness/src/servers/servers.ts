import { mkdirSync } from "node:fs";
import {
  CodexError,
  type ConnectOptions,
  createPool,
  type Lease,
  type Pool,
} from "@codex-harness/client";
import type { ModelRequestCapture, Trajectories } from "@codex-harness/trajectory";
import type { Host } from "../host/host.ts";
import { TIME } from "../settings/budgets.ts";
import type { Settings } from "../settings/resolve.ts";

/** What records a server's traffic. */
interface Recorders {
  trajectories?: Trajectories | undefined;
  capture?: ModelRequestCapture | undefined;
}

type ServerChoice = Pick<Host, "credential" | "agentHome" | "ephemeral">;

/** The app-servers of one harness. Hosts whose options are equal share a server. */
export class Servers implements AsyncDisposable {
  readonly #pool: Pool = createPool({ idleMs: TIME.idleServer });
  readonly #settings: Settings;
  readonly #recorders: Recorders;

  constructor(settings: Settings, recorders: Recorders) {
    this.#settings = settings;
    this.#recorders = recorders;
  }

  /** The server that runs this host's turns. */
  forHost(host: ServerChoice): ConnectOptions {
    return this.#options(host, this.#settings.appServer.homeScope);
  }

  /** The server whose threads are supervised. It uses its home's own login, never the host's credential. */
  forSupervision({ agentHome }: ServerChoice): ConnectOptions {
    return this.#options({ agentHome }, this.#settings.supervision.homeScope);
  }

  connect(server: ConnectOptions, signal: AbortSignal | undefined): Promise<Lease> {
    return this.#pool.lease({ ...server, signal });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#pool[Symbol.asyncDispose]();
  }

  #options(
    { credential, agentHome, ephemeral }: ServerChoice,
    homeScope: "agent" | "user",
  ): ConnectOptions {
    const { appServer, provider, nativeHookRelay } = this.#settings;
    const { url, authToken, headers, command, args, requestTimeoutMs, clearEnv } = appServer;
    const { trajectories, capture }: Recorders = ephemeral ? {} : this.#recorders;
    const common = { requestTimeoutMs, provider, credential, tap: trajectories?.tap() };
    if (url) return { url, authToken, headers, ...common };
    const env = {
      ...Object.fromEntries(clearEnv.map((name) => [name, undefined])),
      ...relayOutsideProxy(nativeHookRelay),
      ...(homeScope === "agent" && { CODEX_HOME: createdHome(agentHome) }),
      ...capture?.env,
    };
    return { command, args, env, ...common };
  }
}

/** Codex refuses a home that does not exist. */
function createdHome(agentHome: string | undefined): string {
  if (!agentHome) {
    const message = 'appServer.homeScope is "agent", but the host gave no agentHome.';
    throw new CodexError("invalid", message);
  }
  mkdirSync(agentHome, { recursive: true, mode: 0o700 });
  return agentHome;
}

/** The client exempts the usual loopback from any proxy. A relay that is elsewhere must be exempt too. */
function relayOutsideProxy({ url, listen }: Settings["nativeHookRelay"]): { NO_PROXY?: string } {
  const host = URL.parse(url ?? `http://${listen ?? ""}`)?.hostname.replace(/^\[|\]$/g, "");
  return host ? { NO_PROXY: [process.env.NO_PROXY, host].filter(Boolean).join() } : {};
}
