// All that supervision needs from the program that owns the sessions.
import type { Codex, ConnectOptions } from "@codex-harness/client";
import type { Branch } from "./branch.ts";
import type { ReadOptions } from "./summary.ts";

export interface SupervisionSettings {
  enabled: boolean;
  /** Identifies the configured server. A branch runs only where this is what it was when the branch was made. */
  server: string;
  /** Other machines' servers, by name. Their threads are only listed. */
  remotes: Readonly<Record<string, ConnectOptions>>;
}

/** The part of a session's stored state that supervision reads and writes. */
export interface SessionState {
  /** Empty for a branch that has no thread yet. */
  threadId: string;
  cwd: string;
  modelProvider: string;
  /** The session has left that thread, or has yet to run on it. */
  detached?: boolean | undefined;
  branch?: Branch | undefined;
}

/** A session that nobody else, in any process, can change for now. */
export interface HeldSession {
  /** As it was when the hold began. It is absent for a session that has never run. */
  readonly state: SessionState | undefined;
  /** Keeps whatever else is stored for the session. It must outlast a crash once it has resolved. */
  save(state: SessionState): Promise<void>;
  /** Deletes the session's state, and unloads its thread. */
  forget(): Promise<void>;
}

export interface SupervisionCall {
  /** The agent's Codex home, for a host that gives each agent its own. */
  agentHome?: string | undefined;
  signal?: AbortSignal | undefined;
}

export interface LentConnection extends AsyncDisposable {
  readonly codex: Codex;
}

export interface SupervisorHost extends Pick<ReadOptions, "usersWords"> {
  readonly settings: SupervisionSettings;
  read(session: string): Promise<SessionState | undefined>;
  readAll(): Promise<(SessionState & { session: string })[]>;
  /** Waits until nobody else holds the session. */
  hold(session: string, signal?: AbortSignal): Promise<HeldSession & AsyncDisposable>;
  /** One lock for all processes, so that no thread is archived while it is being branched. */
  lockSources(signal?: AbortSignal): Promise<AsyncDisposable>;
  /** Lends a connection to the supervised server, or to `remote` if that is given. */
  connect(call: SupervisionCall, remote?: ConnectOptions): Promise<LentConnection>;
}
