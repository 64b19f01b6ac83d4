import { type Codex, CodexError } from "@codex-harness/client";
import { type Branch, requireSameHome } from "./branch.ts";
import type { Message } from "./messages.ts";
import { readHistory } from "./snapshot.ts";
import type { ReadOptions, ThreadSummary } from "./summary.ts";
import type { HeldSession, SessionState } from "./supervisor-host.ts";

/** Where a branch's first messages go. A transcript mirror's sink is one. */
export interface BranchTranscript {
  /** Adds them in order, skipping each whose id it has already. */
  append(messages: readonly (Message & { threadId: string })[]): void | Promise<void>;
}

export interface BranchRequest {
  threadId: string;
  session: string;
  /** Called once the source has been read, to give the session's mirror. It must be safe to repeat. */
  transcript(source: ThreadSummary): BranchTranscript | Promise<BranchTranscript>;
}

export interface BranchReport {
  session: string;
  sourceThreadId: string;
  lastTurnId: string;
  /** What was copied. Absent if the session was this thread's branch already. */
  copied: { messages: number; truncated: boolean; unfinishedTurns: number } | undefined;
}

/** The report for a session that is this branch already. It throws if the session is in use as anything else. */
export function existingBranch(
  { session, threadId }: BranchRequest,
  state: SessionState | undefined,
): BranchReport | undefined {
  if (!state) return undefined;
  const { branch } = state;
  if (branch?.snapshot.threadId !== threadId.toLowerCase()) {
    throw new CodexError(
      "invalid",
      `The session "${session}" has a conversation already. Give the branch a new name.`,
    );
  }
  return branch.phase === "mirroring" ? undefined : reportOf(session, branch, undefined);
}

/** Copies the source's messages to the session. After a crash, it goes on from the same snapshot. */
export async function createBranch(
  codex: Codex,
  held: HeldSession,
  { session, threadId, transcript }: BranchRequest,
  { server, ...options }: ReadOptions & Pick<Branch, "server">,
): Promise<BranchReport> {
  const unfinished = held.state?.branch;
  if (unfinished) requireSameHome(codex, unfinished);
  const history = await readHistory(codex, unfinished?.snapshot ?? { threadId }, options);
  const { source, snapshot, messages, truncated, laterTurns } = history;
  const { cwd, modelProvider } = source;
  const state = { threadId: "", cwd, modelProvider, detached: true };
  const branch = { snapshot, server, codexHome: codex.codexHome };

  await held.save({ ...state, branch: { ...branch, phase: "mirroring" } });
  const mirror = await transcript(source);
  await mirror.append(messages.map((message) => ({ ...message, threadId: source.id })));
  await held.save({ ...state, branch: { ...branch, phase: "pending" } });
  const copied = { messages: messages.length, truncated, unfinishedTurns: laterTurns };
  return reportOf(session, branch, copied);
}

function reportOf(
  session: string,
  { snapshot }: Pick<Branch, "snapshot">,
  copied: BranchReport["copied"],
): BranchReport {
  return { session, sourceThreadId: snapshot.threadId, lastTurnId: snapshot.lastTurnId, copied };
}
