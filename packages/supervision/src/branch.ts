// A branch is a session that continues another client's thread. Its server and its model never change.
import { type Codex, CodexError } from "@codex-harness/client";
import type { BranchSettings } from "./pin-snapshot.ts";
import type { Snapshot } from "./snapshot.ts";

/** Stored with the session. Later releases must read every field. */
export interface Branch {
  snapshot: Snapshot;
  /**
   * `mirroring`: the session's history is being filled. `pending`: it waits for its first turn, and
   * the session's thread, if it has one, is half made. `committed`: it no longer needs its source.
   */
  phase: "mirroring" | "pending" | "committed";
  /** The server that it was made on, as the settings identify it, and that server's home. */
  server: string;
  codexHome: string;
  /** Found out by its first turn. */
  pinned?: BranchSettings | undefined;
}

export const UNCHANGED = "The session is unchanged.";

export function requireSameHome({ codexHome }: Codex, branch: Branch): void {
  if (codexHome === branch.codexHome) return;
  throw new CodexError(
    "policy",
    `This session is a branch made in the Codex home ${branch.codexHome}, but the connection is now to ${codexHome}. Restore CODEX_HOME or appServer.homeScope. ${UNCHANGED}`,
  );
}

/** Call this before dropping or replacing a session's thread, which would also drop a branch's lock on its model. */
export function refuseIfBranch(
  session: string,
  state: { branch?: Branch | undefined } | undefined,
): void {
  if (!state?.branch) return;
  throw new CodexError(
    "policy",
    `The session "${session}" is a model-locked branch of thread ${state.branch.snapshot.threadId}, and keeps its own thread. In the CLI, supervise release ends a branch.`,
  );
}
