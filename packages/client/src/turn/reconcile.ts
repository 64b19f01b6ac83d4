// What Codex's record says of a turn that we lost sight of, whether a socket, a server or a host died.
import type { Turn as StoredTurn } from "@codex-harness/protocol";
import type { TurnKind } from "./progress.ts";

/** What Codex says of a thread after a gap. Taking one changes nothing. */
export interface Snapshot {
  threadId: string;
  running: boolean;
  /** Newest first, as far back as the turn that was sought. Absent if Codex could not list them. */
  turns: StoredTurn[] | undefined;
  /** Codex may have accepted a turn that it does not show yet. */
  mayBeStarting?: boolean | undefined;
}

/** All that is known of a turn, by which to find it. */
export interface Sought {
  kind: TurnKind;
  /** The id of the message that starts it. */
  clientId: string | undefined;
  /** Codex's id, if its reply arrived. */
  turnId?: string | undefined;
  /** For a retry, Codex's id of the first try. */
  firstTurnId?: string | undefined;
  /** Set once Codex has announced it. From then on its thread's status can be believed. */
  announcedId?: string | undefined;
}

export interface Finding {
  turn: StoredTurn | undefined;
  /** The turn is just starting, or compacts first, so it has no message yet to prove whose it is. */
  isPresumed: boolean;
  isRunning: boolean;
  /** Nothing runs on the thread or is about to, so a turn that is not listed never reached the model. */
  isConclusive: boolean;
}

export function reconcile(sought: Sought, snapshot: Snapshot | undefined): Finding {
  const { turns, running = false, mayBeStarting } = snapshot ?? {};
  const proven = turns?.find((turn) => isSought(sought, turn));
  const newest = turns?.[0];
  const mayPresume = running && !proven && !sought.turnId && sought.kind !== "review";
  const isPresumed = mayPresume && newest?.status === "inProgress" && !hasAnyMessage(newest);
  const turn = isPresumed ? newest : proven;
  return {
    turn,
    isPresumed,
    // A turn that Codex has accepted is listed only a moment later.
    isRunning: running && (turn ? turn.status === "inProgress" : Boolean(sought.turnId)),
    isConclusive: turns !== undefined && !running && !(mayBeStarting && !turn),
  };
}

export function isSought({ turnId, firstTurnId, clientId }: Sought, turn: StoredTurn): boolean {
  if (turnId) return turn.id === turnId;
  if (firstTurnId) return turn.rootTurnId === firstTurnId && turn.id !== firstTurnId;
  return clientId !== undefined && hasMessage(turn, clientId);
}

export function hasMessage({ items }: StoredTurn, clientId: string): boolean {
  return items.some((item) => item.type === "userMessage" && item.clientId === clientId);
}

function hasAnyMessage({ items }: StoredTurn): boolean {
  return items.some(({ type }) => type === "userMessage");
}

/** Codex marks a turn that a crash cut short as interrupted, but gives it no end time. */
export function hasCrashed({ status, completedAt }: StoredTurn): boolean {
  return status === "interrupted" && !completedAt;
}
