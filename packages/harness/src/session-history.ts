import { type Codex, isLost, messageOf, type TurnEvent, within } from "@codex-harness/client";
import {
  findStoredTurn,
  fromElsewhereSince,
  MirrorWriter,
  newestFromTurn,
  patiently,
  positionOf,
  type Prepare,
  project,
  type StoredSource,
  storedTurns,
  storedTurnsInOrder,
  type TranscriptRecord,
  type TranscriptSink,
} from "@codex-harness/transcript-mirror";
import { TIME } from "./budgets.ts";
import { type Carried, carry, type Move } from "./carry.ts";
import { isUsersOwn } from "./prompt/build-prompt.ts";
import { type Past, pastThrough, type ThreadBinding } from "./threads/binding.ts";
import type { Checkout } from "./threads/session-threads.ts";

const NOT_RECORDED = "[not recorded, since it may hold what was redacted]";

interface Parts {
  sink: TranscriptSink | undefined;
  prepare: Prepare;
  unstored: StoredSource["unstored"];
  hostTools: Move["hostTools"];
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
  /** While set, records wait here. */
  #held: TranscriptRecord[] | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#writer = parts.sink && new MirrorWriter(parts.sink, parts.prepare);
  }

  /** The conversation so far, for a new thread: from the mirror, or failing that from Codex. */
  async carry(codex: Codex, move: Omit<Move, "hostTools">): Promise<Carried> {
    const { past } = move;
    const whole = { ...move, hostTools: this.#parts.hostTools };
    const missing: string[] = [];
    const onMissing = (id: string): void => void missing.push(`everything said in thread ${id}`);
    const mirrored = await this.#withMirror(async (sink) => {
      const { lastWholeTurn, unheard } = await patiently(positionOf(sink));
      this.#carried = { heard: unheard[0]?.id };
      // A thread that is gone is no loss if the mirror has kept it.
      const kept = lastWholeTurn ?? (await patiently(newestFromTurn(sink)));
      await this.#catchUp(codex, past, lastWholeTurn, kept ? undefined : onMissing);
      return within(
        carry(codex, sink, whole, this.#parts.signal),
        TIME.carry,
        () => new Error(`it was not read within ${TIME.carry} ms`),
      );
    });
    const read = (): AsyncIterable<TranscriptRecord> =>
      newestFirst(storedTurns(this.#stored(codex, past, undefined, onMissing)));
    const carried = mirrored ?? (await carry(codex, { read }, whole, this.#parts.signal));
    const lacksOutput = carried.items.some(
      (item) => "output" in item && String(item.output).includes(NOT_RECORDED),
    );
    if (lacksOutput) missing.push("some tools' output");
    return { ...carried, leftBehind: [...new Set([...carried.leftBehind, ...missing])] };
  }

  /**
   * A context engine's records, oldest first, for a new thread. They take the place of all that came
   * before their epoch. An engine need not add the turns since, so those come from the mirror.
   */
  async carryProjection(
    codex: Codex,
    records: readonly TranscriptRecord[],
    isSameEpoch: boolean,
    move: Omit<Move, "hostTools">,
  ): Promise<Carried> {
    const { earlierThreadIds, firstThreadOfEpoch = earlierThreadIds.length - 1 } = move.past;
    const threadIds = isSameEpoch ? earlierThreadIds.slice(firstThreadOfEpoch) : [];
    const since = await this.#withMirror((sink) => patiently(recordsIn(sink, threadIds)));
    const projected = new Set(records.map(({ role, text }) => `${role} ${text}`));
    const missing = (since ?? []).filter(({ role, text }) => !projected.has(`${role} ${text}`));
    const { hostTools, sink } = this.#parts;
    const carried = await carry(
      codex,
      { read: () => [...missing, ...records.toReversed()], mediaOf: sink?.mediaOf?.bind(sink) },
      { ...move, hostTools, withoutValues: true },
      this.#parts.signal,
    );
    const first = isSameEpoch ? firstThreadOfEpoch : earlierThreadIds.length;
    const lost = isSameEpoch && !since ? ["whatever the context engine's records lack"] : [];
    return {
      ...carried,
      leftBehind: [...carried.leftBehind, ...lost],
      past: { ...carried.past, firstThreadOfEpoch: first },
    };
  }

  /** Whether the mirror's newest turn is missing from the thread, as after another client's rewind. */
  async isAheadOf(codex: Codex, { threadId, details }: ThreadBinding): Promise<boolean> {
    if (details.unused || details.ephemeral) return false;
    const newest = await this.#withMirror((sink) =>
      patiently(newestFromTurn(sink, details.abandonedTurnIds)),
    );
    const turnId = newest?.turnId;
    if (!turnId || turnId === details.carriedThrough) return false;
    if (details.earlierThreadIds.includes(newest.threadId ?? "")) return false;
    return !(await findStoredTurn(codex, { threadId, turnId }, this.#parts.signal));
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
    if (!memo.mirrored && !this.#carried) {
      const past = isNew ? details : pastThrough({ threadId: thread.id, details });
      await this.#withMirror(() => this.#catchUp(codex, past, lastWholeTurn));
    }
    if (!isNew) return;
    const newest = await this.#withMirror((sink) =>
      patiently(newestFromTurn(sink, details.abandonedTurnIds)),
    );
    checkout.update({ carriedThrough: newest?.turnId });
  }

  /** Adds records, given newest first, to the thread's conversation. */
  async tell({ codex, thread }: Checkout, records: TranscriptRecord[]): Promise<void> {
    const { sink, hostTools } = this.#parts;
    const { items } = await project(records, { hostTools, mediaOf: sink?.mediaOf?.bind(sink) });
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
    if (this.#held) this.#held.push(...records);
    else this.#writer?.write(records);
  }

  /** Keeps what is written from here on out of the mirror, unless it is released. */
  hold(): void {
    this.#held = [];
  }

  /** Writes what was held, in place of the turn `replaced` if there is one. */
  release(replaced: string | undefined): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    if (replaced) this.#writer?.rewind(replaced);
    this.write(held);
  }

  /** Whether all that was written has arrived. */
  async flush(): Promise<boolean> {
    await this.#withMirror(async () => this.#writer?.flush());
    return this.#writer !== undefined;
  }

  async #catchUp(
    codex: Codex,
    past: Past,
    after: TranscriptRecord | undefined,
    onMissing?: (id: string) => void,
  ): Promise<void> {
    const source = this.#stored(codex, past, after, onMissing);
    for await (const records of storedTurnsInOrder(source, after)) {
      this.write(records);
      await this.#writer?.flush();
    }
  }

  /** Where Codex has the past. Of an ephemeral thread it has nothing, and must not be asked. */
  #stored(
    codex: Codex,
    { earlierThreadIds, earlierEphemeralIds = [], abandonedTurnIds, redacted }: Past,
    after: TranscriptRecord | undefined,
    onMissing: ((id: string) => void) | undefined,
  ): StoredSource {
    const since = earlierThreadIds.slice(
      Math.max(0, earlierThreadIds.indexOf(after?.threadId ?? "")),
    );
    for (const id of earlierEphemeralIds) onMissing?.(id);
    return {
      codex,
      threadIds: since.filter((id) => !earlierEphemeralIds.includes(id)),
      skippedTurnIds: abandonedTurnIds,
      onMissing,
      signal: this.#parts.signal,
      unstored: this.#parts.unstored,
      clean: (event) => withoutAdditions(redacted ? withoutToolText(event) : event),
    };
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
    images: 0,
    media: undefined,
  };
}

/** The mirror's newest records, as far back as they come from these threads. */
async function recordsIn(sink: TranscriptSink, threadIds: string[]): Promise<TranscriptRecord[]> {
  const records: TranscriptRecord[] = [];
  if (threadIds.length === 0) return records;
  for await (const record of sink.read()) {
    if (record.threadId && !threadIds.includes(record.threadId)) break;
    if (record.threadId) records.push(record);
  }
  return records;
}

async function* newestFirst(
  turns: AsyncIterable<TranscriptRecord[]>,
): AsyncGenerator<TranscriptRecord> {
  for await (const records of turns) yield* records.toReversed();
}
