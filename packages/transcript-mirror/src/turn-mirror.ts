import { randomUUID } from "node:crypto";
import type { Codex, TurnEvent, TurnResult } from "@codex-harness/client";
import { withLocalFiles } from "./attachments.ts";
import { endsTurn } from "./boundaries.ts";
import { type RecordedEvent, TurnRecorder } from "./recorder.ts";
import type { TranscriptRecord } from "./records.ts";
import type { MirrorMemo, MirrorState } from "./state.ts";
import { type IsUsersOwn, withUsersOwnInput } from "./stored-past.ts";

/** A session's current thread, while it is loaded. */
export interface LoadedThread {
  codex: Codex;
  threadId: string;
  memo: MirrorMemo;
}

export interface MirroredTurn {
  /** What the turn added to the conversation, oldest first and without markers. */
  records: TranscriptRecord[];
  /** For the caller to store. */
  changes: Partial<MirrorState>;
}

interface Options {
  thread: LoadedThread;
  hasPrompt: boolean;
  isUsersOwn: IsUsersOwn | undefined;
  write(records: readonly TranscriptRecord[]): void;
  /** Resolves with whether everything that was written has reached the sink. */
  flush(): Promise<boolean>;
}

interface Question {
  id: string;
  question: string;
  isSecret?: boolean | undefined;
}

/** Reads one turn's events into the mirror. `SessionMirror.startTurn` makes one. */
export class TurnMirror {
  readonly #options: Options;
  readonly #recorder: TurnRecorder = new TurnRecorder();
  readonly #records: TranscriptRecord[] = [];
  /** If a turn is stopped at just the wrong moment, Codex stores its prompt and never announces it. */
  #awaitsPrompt: boolean;

  constructor(options: Options) {
    this.#options = options;
    this.#awaitsPrompt = options.hasPrompt;
  }

  /**
   * Reads the files that a message names into it, and takes out what the host added to the user's text.
   * Call it before redaction. Any other event is returned at once, which keeps deltas fast.
   */
  enrich(event: TurnEvent): TurnEvent | Promise<TurnEvent> {
    const { thread, isUsersOwn } = this.#options;
    return withLocalFiles(thread.codex, withUsersOwnInput(event, isUsersOwn));
  }

  /** Takes each event after redaction. */
  see(event: RecordedEvent): void {
    if (event.type === "started") this.#options.thread.memo.mirrored = false;
    if (event.type === "input") this.#awaitsPrompt = false;
    this.#keep(this.#recorder.see(event));
  }

  /** Codex has no item for a question, so it is recorded as a tool call with the user's answers. */
  seeAnswers(
    questions: readonly Question[],
    answers: Readonly<Record<string, readonly string[] | undefined>> | undefined,
  ): void {
    const lines = questions.map(({ id, question, isSecret }) => {
      const answer = answers?.[id]?.join(", ") ?? "[no answer]";
      return `${question} ${isSecret ? "[a secret, which is not recorded]" : answer}`;
    });
    this.see({
      type: "tool",
      phase: "end",
      id: randomUUID(),
      kind: "builtin",
      name: "request_user_input",
      input: { questions: questions.map(({ question }) => question) },
      status: "completed",
      output: this.#options.thread.codex.mask(lines.join("\n")),
    });
  }

  async finish(result: TurnResult): Promise<MirroredTurn> {
    const { thread, flush } = this.#options;
    // A turn without an end marker is completed later from Codex's record.
    const isWhole = hasEnded(result) && !this.#awaitsPrompt;
    this.#keep(this.#recorder.end(result.status).filter((record) => isWhole || !endsTurn(record)));
    thread.memo.mirrored = (await flush()) && isWhole;
    const { contextWindow } = result.usage;
    return { records: this.#records, changes: contextWindow ? { contextWindow } : {} };
  }

  #keep(records: TranscriptRecord[]): void {
    if (records.length === 0) return;
    this.#options.write(records);
    this.#records.push(...records.filter(({ role }) => role !== "marker"));
  }
}

/** Whether Codex is known to be done with the turn. It is not if it could not be asked, or never answered. */
export function hasEnded({ status, error }: TurnResult): boolean {
  if (status !== "failed" || error.source === "provider") return true;
  return error.reached !== "unknown" && error.kind !== "timeout";
}

/** An event without its attachments or encrypted summary, which are bulky and of use only to the mirror. */
export function forHost(event: RecordedEvent): TurnEvent {
  if (!("media" in event || "encryptedSummary" in event)) return event;
  const {
    media: _,
    encryptedSummary: _summary,
    ...shown
  } = event as RecordedEvent & { media?: unknown };
  return shown as TurnEvent;
}
