// What a session that continues another client's thread may not change: its server and its model.
import { type Codex, CodexError } from "@codex-harness/client";
import type { BranchSettings, Snapshot } from "@codex-harness/supervision";
import type { SessionRequest } from "../host.ts";
import type { Settings } from "../settings/resolve.ts";
import type { ThreadBinding } from "../threads/binding.ts";

/** Stored with the binding. Later releases must read every field. */
export interface Branch {
  snapshot: Snapshot;
  /**
   * `mirroring`: the session's history is being filled. `pending`: it waits for its first turn, and
   * the binding's thread, if it has one, is half made. `committed`: it needs its source no more.
   */
  phase: "mirroring" | "pending" | "committed";
  /** The `supervision.server` that it was made on, and that server's home. */
  server: string;
  codexHome: string;
  /** Found out by its first turn. */
  pinned?: BranchSettings | undefined;
}

const KEPT = "The session is unchanged.";

export function requireSupervision({ supervision }: Settings): void {
  if (!supervision.enabled)
    throw new CodexError("policy", "Supervision is off. Set supervision.enabled to true.");
}

/** Throws unless the request may run on this binding. Only its server's home is left to check. */
export function checkBranch(
  { supervision }: Settings,
  { session, model, modelLocked }: SessionRequest,
  binding: ThreadBinding | undefined,
): void {
  const branch = binding?.details.branch;
  if (!branch) {
    if (!modelLocked) return;
    throw new CodexError(
      "not-found",
      "This session's branch has been released. Continue its source again.",
    );
  }
  const { snapshot, phase, server, pinned } = branch;
  const subject = `The session "${session}" is a branch of thread ${snapshot.threadId}`;
  if (!supervision.enabled) {
    throw new CodexError(
      "policy",
      `${subject}, and supervision is off. Set supervision.enabled to true. ${KEPT}`,
    );
  }
  if (server !== supervision.server) {
    throw new CodexError(
      "policy",
      `${subject}, made on another connection. Restore appServer.url, command and args. ${KEPT}`,
    );
  }
  if (phase === "mirroring")
    throw new CodexError("invalid", `${subject} that was left half made. Branch the thread again.`);
  if (model !== undefined && model !== pinned?.model && !modelLocked) {
    const locked = pinned ? `"${pinned.model}"` : "the one that Codex chooses";
    throw new CodexError(
      "policy",
      `${subject}, so its model is locked to ${locked}. Leave the model out.`,
    );
  }
}

export function requireSameHome({ codexHome }: Codex, branch: Branch): void {
  if (codexHome === branch.codexHome) return;
  throw new CodexError(
    "policy",
    `This session is a branch made in the Codex home ${branch.codexHome}, but the connection is now to ${codexHome}. Restore CODEX_HOME or appServer.homeScope. ${KEPT}`,
  );
}

/** For whatever would drop or replace a binding, and with it a branch's lock. */
export function refuseIfBranch(session: string, binding: ThreadBinding | undefined): void {
  const branch = binding?.details.branch;
  if (!branch) return;
  throw new CodexError(
    "policy",
    `The session "${session}" is a model-locked branch of thread ${branch.snapshot.threadId}, and keeps its own thread. In the CLI, supervise release ends a branch.`,
  );
}
