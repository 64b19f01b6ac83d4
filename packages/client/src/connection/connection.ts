import type { Secrets } from "@codex-harness/secrets";
import type { Strays } from "../transport/process-tree.ts";
import type { Login } from "./login.ts";
import type { Request } from "../rpc/requests.ts";
import type { Router } from "./router.ts";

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

/** An initialized connection, as threads and turns use it. */
export interface Connection {
  readonly version: string;
  readonly codexHome: string;
  readonly platformFamily: string;
  /** The server is not ours, and its turns outlive the connection. */
  readonly remote: boolean;
  readonly request: Request;
  readonly requestTimeoutMs: number;
  readonly providerTimeouts: ProviderTimeouts;
  readonly router: Router;
  /** By thread: a resume whose caller gave up, until Codex has answered it and been told to let go. */
  readonly abandonedResumes: Map<string, Promise<void>>;
  readonly secrets: Secrets;
  readonly login: Login;
  /** The caller's environment with its overrides, which is also a spawned server's. */
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
  /** The connection ended because the server could not be dialled again. */
  unreachable(): boolean;
  killStrays(strays: Strays): Promise<void>;
  close(): Promise<void>;
}
