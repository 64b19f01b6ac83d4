import { type Codex, isLost, messageOf, type TurnEvent } from "@codex-harness/client";
import {
  fromElsewhereSince,
  MirrorWriter,
  patiently,
  positionOf,
  type Prepare,
  project,
  type Projection,
  type StoredSource,
  storedTurns,
  type TranscriptRecord,
  type TranscriptSink,
} from "@codex-harness/transcript-mirror";
import { isUsersOwn } from "./prompt/build-prompt.ts";
import { type Past, pastThrough } from "./threads/binding.ts";
import type { Checkout } from "./threads/session-threads.ts";

/** How far back a mirror is filled from Codex's own record. */
const MOST_TURNS_CAUGHT_UP = 2000;
const NOT_RECORDED = "[not recorded, since it may hold what was redacted]";

interface Parts {
  sink: TranscriptSink | undefined;
  prepare: Prepare;
  unstored: StoredSource["unstored"];
  signal: AbortSignal;
  notice(message: string): void;
}

/** Keeps a session's mirror and its thread telling the same story. A mirror that fails costs no turn. */
export class SessionHistory {
  readonly #parts: Parts;
  /** Absent once the mirror has failed: writing on would leave a gap that nothing fills. */
  #writer: MirrorWriter | undefined;
  /** Set once a new thread has been given the past: the newest message from elsewhere that was in it. */
  #carried: { heard: string | undefined } | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#writer = parts.sink && new MirrorWriter(parts.sink, parts.prepare);
  }

  /** The conversation so far, for a new thread: from the mirror, or failing that from Codex. */
  async carry(codex: Codex, past: Past): Promise<Projection> {
    const missing: string[] = [];
    const onMissing = (id: string): void => void missing.push(`everything said in thread ${id}`);
    const mirrored = await this.#withMirror(async (sink) => {
      const { lastWholeTurn, unheard } = await patiently(positionOf(sink));
      this.#carried = { heard: unheard[0]?.id };
      // A thread that is gone is no loss if the mirror has kept it.
      await this.#catchUp(
        this.#stored(codex, past, lastWholeTurn ? { after: lastWholeTurn } : { onMissing }),
      );
      return patiently(project(sink.read()));
    });
    const { items, leftBehind } =
      mirrored ?? (await project(newestFirst(this.#stored(codex, past, { onMissing }))));
    if (JSON.stringify(items).includes(NOT_RECORDED)) missing.push("some tools' output");
    return { items, leftBehind: [...new Set([...leftBehind, ...missing])] };
  }

  /** Tells the thread what the session gained elsewhere, and the mirror what it missed of the thread. */
  async synchronise(checkout: Checkout): Promise<void> {
    const { codex, thread, details, memo, isNew } = checkout;
    const { heard } = this.#carried ?? details;
    const position = await this.#withMirror((sink) => patiently(positionOf(sink, heard)));
    if (!position) return;
    const { unheard, lastWholeTurn } = position;
    // A context engine's projection takes the place of all that came before.
    if (!isNew || this.#carried) await this.tell(checkout, unheard);
    checkout.update({ heard: unheard[0]?.id ?? heard });
    if (memo.mirrored || this.#carried) return;
    const past = isNew ? details : pastThrough({ threadId: thread.id, details });
    await this.#withMirror(() =>
      this.#catchUp(this.#stored(codex, past, { after: lastWholeTurn })),
    );
  }

  /** Adds records, given newest first, to the thread's conversation. */
  async tell({ codex, thread }: Checkout, records: TranscriptRecord[]): Promise<void> {
    const { items } = await project(records);
    if (items.length > 0)
      await codex.request("thread/inject_items", { threadId: thread.id, items });
  }

  /** Rewinds the mirror, or rejects. Resolves with the later messages from elsewhere, which stay. */
  async rewind(turnId: string): Promise<TranscriptRecord[]> {
    const { sink } = this.#parts;
    if (!sink) return [];
    const spared = await patiently(fromElsewhereSince(sink, turnId));
    await patiently(Promise.resolve(sink.rewind(turnId)));
    return spared;
  }

  write(records: readonly TranscriptRecord[]): void {
    this.#writer?.write(records);
  }

  /** Whether all that was written has arrived. */
  async flush(): Promise<boolean> {
    await this.#withMirror(async () => this.#writer?.flush());
    return this.#writer !== undefined;
  }

  async #catchUp(stored: AsyncIterable<TranscriptRecord[]>): Promise<void> {
    const turns: TranscriptRecord[][] = [];
    for await (const records of stored) if (turns.push(records) >= MOST_TURNS_CAUGHT_UP) break;
    for (const records of turns.toReversed()) {
      this.write(records);
      await this.#writer?.flush();
    }
  }

  /** What Codex has of the past, newest first. Of an ephemeral thread it has nothing, and must not be asked. */
  #stored(
    codex: Codex,
    { earlierThreadIds, earlierEphemeralIds = [], redacted }: Past,
    { after, onMissing }: { after?: TranscriptRecord | undefined; onMissing?(id: string): void },
  ): AsyncIterable<TranscriptRecord[]> {
    const since = earlierThreadIds.slice(
      Math.max(0, earlierThreadIds.indexOf(after?.threadId ?? "")),
    );
    for (const id of earlierEphemeralIds) onMissing?.(id);
    const source: StoredSource = {
      codex,
      threadIds: since.filter((id) => !earlierEphemeralIds.includes(id)),
      onMissing,
      signal: this.#parts.signal,
      unstored: this.#parts.unstored,
      clean: (event) => withoutAdditions(redacted ? withoutToolText(event) : event),
    };
    return storedTurns(source, after);
  }

  async #withMirror<T>(work: (sink: TranscriptSink) => Promise<T>): Promise<T | undefined> {
    const { sink, signal, notice } = this.#parts;
    try {
      return sink && this.#writer && (await work(sink));
    } catch (error) {
      if (error === signal.reason || isLost(error)) throw error;
      this.#writer = undefined;
      notice(
        `The history is not being saved, and will be filled in once it can be: ${messageOf(error)}`,
      );
      return undefined;
    }
  }
}

/** What we add to a turn's input is not the user's message. */
export function withoutAdditions(event: TurnEvent): TurnEvent {
  return event.type === "input" ? { ...event, texts: event.texts.filter(isUsersOwn) } : event;
}

// Codex stored these raw, and the policy that cleaned them at the time may be gone.
function withoutToolText(event: TurnEvent): TurnEvent {
  if (event.type !== "tool" || event.phase !== "end") return event;
  return {
    ...event,
    kind: "builtin",
    input: {},
    output: NOT_RECORDED,
  };
}

async function* newestFirst(
  turns: AsyncIterable<TranscriptRecord[]>,
): AsyncGenerator<TranscriptRecord> {
  for await (const records of turns) yield* records.toReversed();
}
