import type { Secrets } from "../secrets.ts";
import type { Strays } from "../transport/process-tree.ts";
import type { Login } from "./login.ts";
import type { Request } from "./requests.ts";
import type { Router } from "./router.ts";

/** An initialized connection, as threads and turns use it. */
export interface Connection {
  readonly version: string;
  readonly codexHome: string;
  /** The server is not ours, and its turns outlive the connection. */
  readonly remote: boolean;
  readonly request: Request;
  readonly requestTimeoutMs: number;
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
