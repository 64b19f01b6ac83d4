// What a branch needs before each turn. Each step towards its first thread is stored, so that a try
// after a crash repeats or undoes it.
import { CodexError } from "@codex-harness/client";
import { type Branch, requireSameHome, UNCHANGED } from "./branch.ts";
import { type BranchSettings, pinSnapshot } from "./pin-snapshot.ts";
import { itemsOf, readHistory } from "./snapshot.ts";
import type { ThreadSummary } from "./summary.ts";
import type {
  HeldSession,
  SupervisionCall,
  SupervisionSettings,
  SupervisorHost,
} from "./supervisor-host.ts";
import { discardThread } from "./thread-files.ts";

export interface BranchTurnRequest extends SupervisionCall {
  session: string;
  /** A branch refuses any model but its own. */
  model?: string | undefined;
  /** The caller made this session as a branch. It then runs as nothing else, and `model` is ignored. */
  modelLocked?: boolean | undefined;
}

/** Run the turn on the supervised server, with this model and provider, and a policy no looser than this. */
export interface BranchTurn extends BranchSettings {
  /** Store these with the thread that the turn runs on, whether that was resumed or started. */
  changes: { branch: Branch };
  /** Set while the branch has no thread to resume. */
  firstThread?: FirstThread | undefined;
}

export interface FirstThread {
  /** The source's messages, for `thread/inject_items`. */
  items: object[];
  /** Words for the user, if the branch runs on another model than its source did. */
  notice: string | undefined;
  /** Await this between starting the thread and giving it the items, so that a crash leaves no stray thread. */
  onStarted(threadId: string): Promise<void>;
}

/** Resolves with nothing for an ordinary session, at no cost. It rejects if a branch may not run as asked. */
export async function prepareBranchTurn(
  host: Pick<SupervisorHost, "settings" | "usersWords" | "connect">,
  held: Pick<HeldSession, "state" | "save">,
  request: BranchTurnRequest,
): Promise<BranchTurn | undefined> {
  const { state } = held;
  if (!state?.branch) {
    if (!request.modelLocked) return undefined;
    throw new CodexError(
      "not-found",
      "This session's branch has been released. Continue its source again.",
    );
  }
  requireRunnable(state.branch, host.settings, request);

  const { signal } = request;
  const { snapshot, phase } = state.branch;
  await using connection = await host.connect(request);
  const { codex } = connection;
  requireSameHome(codex, state.branch);
  const pinned = state.branch.pinned ?? (await pinSnapshot(codex, snapshot, { signal }));
  const branch = { ...state.branch, pinned };
  if (!state.branch.pinned) await held.save({ ...state, branch });
  if (phase === "committed") return { ...pinned, changes: { branch } };

  // An earlier try started this thread, and may not have given it its history.
  if (state.threadId) await discardThread(codex, state.threadId, { signal });
  const { usersWords } = host;
  const { source, messages } = await readHistory(codex, snapshot, { signal, usersWords });
  return {
    ...pinned,
    changes: { branch: { ...branch, phase: "committed" } },
    firstThread: {
      items: itemsOf(messages),
      notice: modelNotice(pinned, source),
      onStarted: (threadId) => held.save({ ...state, threadId, branch }),
    },
  };
}

function requireRunnable(
  { snapshot, phase, server, pinned }: Branch,
  settings: SupervisionSettings,
  { session, model, modelLocked }: BranchTurnRequest,
): void {
  const subject = `The session "${session}" is a branch of thread ${snapshot.threadId}`;
  if (!settings.enabled) {
    throw new CodexError(
      "policy",
      `${subject}, and supervision is off. Set supervision.enabled to true. ${UNCHANGED}`,
    );
  }
  if (server !== settings.server) {
    throw new CodexError(
      "policy",
      `${subject}, made on another connection. Restore appServer.url, command and args. ${UNCHANGED}`,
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

function modelNotice(
  { model, modelProvider }: BranchSettings,
  source: ThreadSummary,
): string | undefined {
  if ((source.model ?? model) === model && source.modelProvider === modelProvider) return undefined;
  return `This branch runs on ${modelProvider}/${model}, as Codex is configured now. Its source ran on ${source.modelProvider}/${source.model ?? "an unknown model"}.`;
}
