import { randomUUID } from "node:crypto";
import type { Person } from "@codex-harness/approval-bridge";
import { messageOf, type TurnEvent, type TurnResult } from "@codex-harness/client";
import { withSummary } from "@codex-harness/compaction";
import {
  type RecordedEvent,
  type TranscriptRecord,
  TurnRecorder,
  withLocalFiles,
} from "@codex-harness/transcript-mirror";
import { hasEnded, type TurnJournal } from "./recovery/turn-journal.ts";
import { type SessionHistory, withoutAdditions } from "./session-history.ts";
import type { Shared } from "./shared.ts";
import type { Checkout } from "./threads/session-threads.ts";

interface Parts {
  shared: Shared;
  checkout: Checkout;
  history: SessionHistory;
  journal: TurnJournal;
  hasPrompt: boolean;
  notice(message: string): void;
}

/** Writes one turn down as it goes: in the binding, the journal and the mirror. */
export class TurnRecord {
  readonly #parts: Parts;
  readonly #recorder: TurnRecorder = new TurnRecorder();
  readonly #records: TranscriptRecord[] = [];
  /** Stopped at just the wrong moment, Codex stores a prompt and never announces it. */
  #awaitsPrompt: boolean;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#awaitsPrompt = parts.hasPrompt;
  }

  /** Notes what an event of Codex's says of the thread, and returns it as the policy should see it. */
  receive(event: TurnEvent): RecordedEvent | Promise<RecordedEvent> {
    const { checkout } = this.#parts;
    if (event.type === "input") this.#awaitsPrompt = false;
    if (event.type === "started") {
      checkout.memo.mirrored = false;
      checkout.note({ unused: false });
    }
    if (event.type !== "compaction") return withLocalFiles(checkout.codex, withoutAdditions(event));
    // Files that were given as input may not outlast a compaction.
    checkout.note({ told: { sections: checkout.details.told?.sections } });
    return withSummary(checkout.codex, checkout.thread.id, event);
  }

  /** Takes events as the host is shown them, so redacted. */
  write(event: RecordedEvent): void {
    this.#parts.journal.see(event);
    this.#keep(this.#recorder.see(event));
  }

  /** Codex has no item for a question, so it is recorded here with the user's answer. */
  recordingAnswers(ask: NonNullable<Person["ask"]>): Person["ask"] {
    return async (questions, signal) => {
      const answers = await ask(questions, signal);
      const lines = questions.map(({ id, question, isSecret }) => {
        const answer = answers?.[id]?.join(", ") ?? "[no answer]";
        return `${question} ${isSecret ? "[a secret, which is not recorded]" : answer}`;
      });
      const input = { questions: questions.map(({ question }) => question) };
      const call = {
        id: randomUUID(),
        kind: "builtin",
        name: "request_user_input",
        input,
      } as const;
      const outcome = {
        status: "completed",
        output: this.#parts.checkout.codex.mask(lines.join("\n")),
      } as const;
      this.#keep(this.#recorder.see({ type: "tool", phase: "end", ...call, ...outcome }));
      return answers;
    };
  }

  async finish(result: TurnResult): Promise<TranscriptRecord[]> {
    const { shared, checkout, history, notice } = this.#parts;
    // A turn that we lost sight of may have gone on. Left unmarked, it is completed from Codex's record.
    const ending = this.#recorder.end(result.status);
    const whole = hasEnded(result) && !this.#awaitsPrompt;
    this.#keep(whole ? ending : ending.filter(({ role }) => role !== "marker"));
    checkout.note({ contextWindow: result.usage.contextWindow ?? checkout.details.contextWindow });
    checkout.memo.mirrored = (await history.flush()) && whole;
    captureRequests(shared, checkout, notice);
    return this.#records;
  }

  #keep(fresh: TranscriptRecord[]): void {
    this.#parts.history.write(fresh);
    this.#records.push(...fresh.filter(({ role }) => role !== "marker"));
  }
}

/** An event without what only the mirror wants of it, which is bulky and of no use to a reader. */
export function forHost(event: RecordedEvent): TurnEvent {
  if (!("media" in event || "encryptedSummary" in event)) return event;
  const {
    media: _,
    encryptedSummary: _summary,
    ...shown
  } = event as RecordedEvent & { media?: unknown };
  return shown as TurnEvent;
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
