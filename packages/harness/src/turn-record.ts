import type { Person } from "@codex-harness/approval-bridge";
import { messageOf, type TurnEvent, type TurnResult } from "@codex-harness/client";
import { withSummary } from "@codex-harness/compaction";
import type {
  RecordedEvent,
  ThreadWithState,
  TranscriptRecord,
  TurnMirror,
} from "@codex-harness/transcript-mirror";
import type { TurnJournal } from "./recovery/turn-journal.ts";
import type { Shared } from "./shared.ts";
import type { Checkout } from "./threads/session-threads.ts";

interface Parts {
  shared: Shared;
  checkout: Checkout;
  mirror: TurnMirror;
  journal: TurnJournal;
  notice(message: string): void;
}

/** Writes one turn down as it goes: in the binding, the journal and the mirror. */
export class TurnRecord {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Stores what an event of Codex's says of the thread, and returns it as the policy should see it. */
  receive(event: TurnEvent): RecordedEvent | Promise<RecordedEvent> {
    const { checkout, mirror } = this.#parts;
    if (event.type === "started") checkout.note({ unused: false });
    if (event.type !== "compaction") return mirror.enrich(event);
    // Files that were given as input may not outlast a compaction.
    checkout.note({ told: { sections: checkout.details.told?.sections } });
    return withSummary(checkout.codex, checkout.thread.id, event);
  }

  /** Takes events as the host is shown them, so redacted. */
  write(event: RecordedEvent): void {
    this.#parts.journal.see(event);
    this.#parts.mirror.see(event);
  }

  recordingAnswers(ask: NonNullable<Person["ask"]>): Person["ask"] {
    return async (questions, signal) => {
      const answers = await ask(questions, signal);
      this.#parts.mirror.seeAnswers(questions, answers);
      return answers;
    };
  }

  async finish(result: TurnResult): Promise<TranscriptRecord[]> {
    const { shared, checkout, mirror, notice } = this.#parts;
    const { records, changes } = await mirror.finish(result);
    checkout.note(changes);
    captureRequests(shared, checkout, notice);
    return records;
  }
}

export function mirroredThread({ codex, thread, details, memo, isNew }: Checkout): ThreadWithState {
  return { codex, threadId: thread.id, state: details, memo, isNew };
}

function captureRequests(
  { capture, trajectories }: Shared,
  { codex, thread, memo }: Checkout,
  notice: (message: string) => void,
): void {
  if (!capture) return;
  if (!memo.captured) void thread.closed.then(() => capture.forget(thread.id));
  memo.captured = true;
  try {
    for (const entry of capture.take(thread.id, (text) => codex.mask(text)))
      trajectories?.add(thread.id, entry);
  } catch (error) {
    notice(`The model's requests could not be captured from this Codex: ${messageOf(error)}`);
  }
}
