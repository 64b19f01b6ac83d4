// A turn whose host died, or lost sight of it. The session's next job finds it in the journal.
import {
  CodexError,
  type ConnectOptions,
  findTurn,
  isLost,
  storedEvents,
  type ToolCall,
  type ToolEvent,
  type TurnEvent,
} from "@codex-harness/client";
import type { Turn as StoredTurn } from "@codex-harness/protocol";
import type { ThreadBinding } from "../session/details.ts";
import type { Job } from "../session/job.ts";
import { describeStarted, isExplained } from "./started-calls.ts";
import type { JournalEntry } from "./turn-journal.ts";

export interface CutOffTurn {
  /** The calls that it had started and that Codex has no record of, for the mirror. */
  unfinished: { turnId: string; events: TurnEvent[] } | undefined;
  /** Tells the user what became of it, once. With nobody listening, that is left to a later job. */
  report(): Promise<void>;
}

type Account = { message: string; lasting: boolean };
type Calls = { call: ToolCall; subAgent?: string | undefined }[];

/** Lets such a turn finish, if a remote server is still running it. It is never sent again. */
export async function findCutOffTurn(
  job: Job,
  binding: ThreadBinding | undefined,
  server: ConnectOptions,
): Promise<CutOffTurn | undefined> {
  const { signal, hasListener } = job;
  const journal = job.session.lease.journal<JournalEntry>();
  const entries = await journal.read();
  const begun = entries.find((entry) => entry.type === "turn");
  if (!begun) return undefined;
  const { threadId, clientMessageId } = begun;
  // The session has been reset, or bound to another thread.
  if (threadId !== binding?.threadId) {
    await journal.clear();
    return undefined;
  }

  async function showToUser({ message, lasting }: Account): Promise<void> {
    await journal.clear();
    job.notice(message, { lasting });
  }
  const unreported = entries.find((entry) => entry.type === "account");
  if (unreported && !hasListener) return undefined;
  if (unreported) return { unfinished: undefined, report: () => showToUser(unreported) };

  await using connection = await job.services.servers.connect(server, signal);
  const onWait = (): void => job.waitingOn("thread");
  const sought = { threadId, clientMessageId, wasStored: !binding.details.unused };
  const turn = await findTurn(connection.codex, {
    ...sought,
    keepUnlisted: true,
    onWait,
    signal,
  }).catch((error: unknown) => {
    // The journal stays, and the next try may well find the turn.
    const passing = error instanceof CodexError && ["timeout", "overloaded"].includes(error.kind);
    if (signal.aborted || isLost(error) || passing) throw error;
    // If the thread cannot be opened at all, the caller is about to say why, or to leave it.
    return "unknown" as const;
  });
  const events = typeof turn === "object" ? storedEvents(threadId, turn) : [];
  const calls = callsOf(entries, events, binding.details.redacted === true);
  const listed = new Set(
    events.flatMap((event) => (isEnd(event) && event.status !== "unfinished" ? event.id : [])),
  );
  const unfinished = calls
    .filter(({ call, subAgent }) => !subAgent && !listed.has(call.id))
    .map(({ call }): TurnEvent => ({
      ...call,
      type: "tool",
      phase: "end",
      status: "unfinished",
      output: "",
    }));
  return {
    unfinished: typeof turn === "object" ? { turnId: turn.id, events: unfinished } : undefined,
    report() {
      const account = accountOf(turn, events, calls);
      return hasListener ? showToUser(account) : journal.add({ type: "account", ...account });
    },
  };
}

function isEnd(event: TurnEvent): event is Extract<ToolEvent, { phase: "end" }> {
  return event.type === "tool" && event.phase === "end";
}

/** Those that the lost host saw, as it showed them, and then those that only Codex knows of. */
function callsOf(entries: JournalEntry[], events: TurnEvent[], redacted: boolean): Calls {
  const seen = entries.filter((entry) => entry.type === "call");
  const seenIds = new Set(seen.map(({ call }) => call.id));
  const seenCalls = seen.map(({ call }) => call);
  const unseen = events
    .filter(isEnd)
    .filter((call) => !seenIds.has(call.id) && !isExplained(call, seenCalls));
  return [
    ...seen,
    // Codex has the arguments raw.
    ...unseen.map((call) => ({
      call: redacted ? { ...call, kind: "builtin" as const, input: {} } : call,
    })),
  ];
}

function accountOf(
  turn: StoredTurn | "unknown" | undefined,
  events: TurnEvent[],
  calls: Calls,
): Account {
  if (!turn && calls.length === 0)
    return {
      message: "The previous message was cut off before it reached the model.",
      lasting: false,
    };
  if (typeof turn === "object" && turn.status === "completed") {
    const reply = events
      .flatMap((event) => (event.type === "message" && event.phase === "answer" ? event.text : []))
      .at(-1);
    const message = "The previous turn finished, but was cut off from you.";
    return {
      message: reply ? `${message} Its reply:\n\n${reply}` : message,
      lasting: Boolean(reply),
    };
  }
  const started = describeStarted(calls.map(({ call }) => call));
  if (turn === "unknown") {
    const doubt = "Codex could not say how far it got, so it may have done more, or finished.";
    return { message: `The previous turn was cut off. ${started} ${doubt}`, lasting: true };
  }
  return { message: `The previous turn was cut off. ${started}`, lasting: calls.length > 0 };
}
