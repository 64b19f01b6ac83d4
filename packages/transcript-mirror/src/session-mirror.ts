import { type Codex, isLost, messageOf } from "@codex-harness/client";
import { within } from "@codex-harness/client/internal";
import { type Carried, carry, type Move } from "./carry.ts";
import { fromElsewhereSince, newestFromTurn, positionOf, recordsOfThreads } from "./position.ts";
import { project, type ProjectOptions } from "./projection.ts";
import type { TranscriptRecord, TranscriptSink } from "./records.ts";
import { type MirrorState, type Past, pastThrough } from "./state.ts";
import { type IsUsersOwn, storedPast } from "./stored-past.ts";
import {
  findStoredTurn,
  type StoredSource,
  storedTurns,
  storedTurnsInOrder,
} from "./stored-turns.ts";
import { type LoadedThread, TurnMirror } from "./turn-mirror.ts";
import { MirrorWriter, type Prepare, withSinkTimeout } from "./writer.ts";

/** For reading a whole conversation and its attachments from the sink. After that, Codex's record is used. */
const CARRY_TIMEOUT_MS = 30_000;

export interface SessionMirrorOptions extends Pick<ProjectOptions, "hostTools"> {
  /** Without one nothing is written, and a new thread's history is read from Codex. */
  sink: TranscriptSink | undefined;
  prepare?: Prepare | undefined;
  /** By default all of a turn's input is the user's own. */
  isUsersOwn?: IsUsersOwn | undefined;
  /** What a turn that was cut off had started, and Codex did not store. */
  unstored?: StoredSource["unstored"];
  signal?: AbortSignal | undefined;
  /** Called once if the sink fails, with words for the user. */
  notice(message: string): void;
}

export interface ThreadWithState extends LoadedThread {
  state: MirrorState;
  /** Whether the thread was started just now. */
  isNew: boolean;
}

/** A context engine's records, which take the place of all that came before their epoch. */
export interface EngineRecords {
  /** Oldest first. */
  records: readonly TranscriptRecord[];
  /** Whether the thread that the session is leaving was started from the same epoch. */
  isSameEpoch: boolean;
}

/**
 * Keeps a session's mirror and its thread in agreement, for one turn or other piece of work. A sink
 * that fails costs no turn. It never stores the session's state: a method that changes it returns the changes.
 */
export class SessionMirror {
  readonly #options: SessionMirrorOptions;
  /** Absent once the sink has failed, since writing on would leave a gap that nothing fills. */
  #writer: MirrorWriter | undefined;
  /** Set once a new thread has been given the mirror's conversation. */
  #carried: { lastInjectedId: string | undefined } | undefined;
  /** Between `hold` and `release`, records wait here. */
  #held: TranscriptRecord[] | undefined;

  constructor(options: SessionMirrorOptions) {
    this.#options = options;
    this.#writer = options.sink && new MirrorWriter(options.sink, options.prepare);
  }

  /** The conversation so far, for a new thread: from a context engine, the mirror, or failing those from Codex. */
  carry(codex: Codex, move: Move, engine?: EngineRecords): Promise<Carried> {
    return engine ? this.#carryFromEngine(codex, move, engine) : this.#carryWhole(codex, move);
  }

  /** Whether the mirror's newest turn is missing from the thread, as after another client's rewind. */
  async isAheadOf(codex: Codex, threadId: string, state: MirrorState): Promise<boolean> {
    if (state.unused || state.ephemeral) return false;
    const newest = await this.#newestFromTurn(state);
    const turnId = newest?.turnId;
    if (!turnId || turnId === state.carriedThrough) return false;
    if (state.earlierThreadIds.includes(newest.threadId ?? "")) return false;
    return !(await findStoredTurn(codex, { threadId, turnId }, this.#options.signal));
  }

  /** Gives the thread the messages that the session gained elsewhere. Store the changes at once, or it gets them again. */
  async updateThread(thread: ThreadWithState): Promise<Partial<MirrorState>> {
    const lastInjectedId = this.#carried ? this.#carried.lastInjectedId : thread.state.heard;
    const position = await this.#withSink((sink) =>
      withSinkTimeout(positionOf(sink, lastInjectedId)),
    );
    if (!position) return {};
    const messages = position.unheard;
    // A new thread that did not start from the mirror was given other records in the place of these.
    if (!thread.isNew || this.#carried) await this.inject(thread, messages);
    return { heard: messages[0]?.id ?? lastInjectedId };
  }

  /** Fills in, from Codex's record, the turns that the mirror has missed. */
  async catchUp(thread: ThreadWithState): Promise<Partial<MirrorState>> {
    const { codex, threadId, state, memo, isNew } = thread;
    if (!memo.mirrored && !this.#carried) {
      await this.#withSink(async (sink) => {
        const { lastWholeTurn } = await withSinkTimeout(positionOf(sink, state.heard));
        // A host that dies between `hold` and `release` leaves the turn that was to be replaced.
        const lastTurnId = lastWholeTurn?.turnId;
        if (!isNew && lastTurnId && state.abandonedTurnIds?.includes(lastTurnId))
          await withSinkTimeout(sink.rewind(lastTurnId));
        await this.#copyTurns(codex, isNew ? state : pastThrough(threadId, state), lastWholeTurn);
      });
    }
    return isNew ? { carriedThrough: (await this.#newestFromTurn(state))?.turnId } : {};
  }

  /** `hasPrompt` is false for work that sends no message, such as a compaction or a review. */
  startTurn(thread: LoadedThread, { hasPrompt = true }: { hasPrompt?: boolean } = {}): TurnMirror {
    return new TurnMirror({
      thread,
      hasPrompt,
      isUsersOwn: this.#options.isUsersOwn,
      write: (records) => this.#write(records),
      flush: () => this.#flush(),
    });
  }

  /**
   * Removes a turn and those after it from the mirror, or rejects. It resolves with the later messages
   * from elsewhere, which stay: `inject` them once the thread has been rewound too.
   */
  async rewind({ memo }: LoadedThread, turnId: string): Promise<TranscriptRecord[]> {
    const { sink } = this.#options;
    memo.mirrored = false;
    if (!sink) return [];
    const spared = await withSinkTimeout(fromElsewhereSince(sink, turnId));
    await withSinkTimeout(sink.rewind(turnId));
    return spared;
  }

  /** Adds records, given newest first, to the thread's conversation. */
  async inject({ codex, threadId }: LoadedThread, records: TranscriptRecord[]): Promise<void> {
    const { sink, hostTools } = this.#options;
    const { items } = await project(records, { hostTools, mediaOf: sink?.mediaOf?.bind(sink) });
    if (items.length > 0) await codex.request("thread/inject_items", { threadId, items });
  }

  /** Writes nothing more, as when another process has taken the session. That one fills in what is missing. */
  stopWriting(): void {
    this.#writer?.abandon();
    this.#writer = undefined;
  }

  /** Keeps the records that follow out of the mirror until `release`, for a turn that may not count. */
  hold(): void {
    this.#held = [];
  }

  /** Writes what was held, in the place of an earlier turn if one is given. */
  release(replacedTurnId?: string): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    if (replacedTurnId) this.#writer?.rewind(replacedTurnId);
    this.#write(held);
  }

  async #carryWhole(codex: Codex, move: Move): Promise<Carried> {
    const { past } = move;
    const { hostTools, signal } = this.#options;
    const missing = new Set<string>();
    function onMissing(threadId: string): void {
      missing.add(`everything said in thread ${threadId}`);
    }
    let carried = await this.#withSink(async (sink) => {
      const { lastWholeTurn, unheard } = await withSinkTimeout(positionOf(sink));
      this.#carried = { lastInjectedId: unheard[0]?.id };
      // A thread that is gone is no loss if the mirror has kept it.
      const kept = lastWholeTurn ?? (await withSinkTimeout(newestFromTurn(sink)));
      await this.#copyTurns(codex, past, lastWholeTurn, kept ? undefined : onMissing);
      return within(
        carry(codex, sink, move, { hostTools, signal }),
        CARRY_TIMEOUT_MS,
        () => new Error(`it was not read within ${CARRY_TIMEOUT_MS} ms`),
      );
    });
    if (!carried) {
      const source = this.#storedPast(codex, past, onMissing);
      carried = await carry(codex, { read: () => storedRecords(source) }, move, {
        hostTools,
        signal,
      });
    }
    return { ...carried, leftBehind: [...carried.leftBehind, ...missing] };
  }

  /** An engine need not add the turns since its epoch began, so those come from the mirror. */
  async #carryFromEngine(codex: Codex, move: Move, engine: EngineRecords): Promise<Carried> {
    const { hostTools, signal, sink } = this.#options;
    const { earlierThreadIds } = move.past;
    const firstThreadOfEpoch = engine.isSameEpoch
      ? (move.past.firstThreadOfEpoch ?? earlierThreadIds.length - 1)
      : earlierThreadIds.length;
    const mirrored = await this.#withSink((each) =>
      withSinkTimeout(recordsOfThreads(each, earlierThreadIds.slice(firstThreadOfEpoch))),
    );
    const known = new Set(engine.records.map(({ role, text }) => `${role} ${text}`));
    const later = (mirrored ?? []).filter(({ role, text }) => !known.has(`${role} ${text}`));
    const { items, leftBehind, past } = await carry(
      codex,
      {
        read: () => [...later, ...engine.records.toReversed()],
        mediaOf: sink?.mediaOf?.bind(sink),
      },
      move,
      { hostTools, signal, withoutValues: true },
    );
    if (engine.isSameEpoch && !mirrored)
      leftBehind.push("whatever the context engine's records lack");
    return { items, leftBehind, past: { ...past, firstThreadOfEpoch } };
  }

  /** Writes the turns that Codex has stored since the turn `after`. */
  async #copyTurns(
    codex: Codex,
    past: Past,
    after: TranscriptRecord | undefined,
    onMissing?: StoredSource["onMissing"],
  ): Promise<void> {
    const first = Math.max(0, past.earlierThreadIds.indexOf(after?.threadId ?? ""));
    const since = { ...past, earlierThreadIds: past.earlierThreadIds.slice(first) };
    for await (const records of storedTurnsInOrder(
      this.#storedPast(codex, since, onMissing),
      after,
    )) {
      this.#write(records);
      await this.#writer?.flush();
    }
  }

  #storedPast(codex: Codex, past: Past, onMissing: StoredSource["onMissing"]): StoredSource {
    const { signal, unstored, isUsersOwn } = this.#options;
    return storedPast(past, { codex, signal, unstored, isUsersOwn, onMissing });
  }

  #newestFromTurn({ abandonedTurnIds }: Past): Promise<TranscriptRecord | undefined> {
    return this.#withSink((sink) => withSinkTimeout(newestFromTurn(sink, abandonedTurnIds)));
  }

  #write(records: readonly TranscriptRecord[]): void {
    if (this.#held) this.#held.push(...records);
    else this.#writer?.write(records);
  }

  async #flush(): Promise<boolean> {
    await this.#withSink(async () => this.#writer?.flush());
    return this.#writer !== undefined;
  }

  /** Resolves with nothing if there is no sink, or if it has failed. */
  async #withSink<T>(work: (sink: TranscriptSink) => Promise<T>): Promise<T | undefined> {
    const { sink, signal, notice } = this.#options;
    if (!sink || !this.#writer) return undefined;
    try {
      return await work(sink);
    } catch (error) {
      if ((signal?.aborted && error === signal.reason) || isLost(error)) throw error;
      this.#writer = undefined;
      notice(
        `The history is not being saved, and will be filled in once it can be: ${messageOf(error)}`,
      );
      return undefined;
    }
  }
}

/** Newest first, as a sink reads. */
async function* storedRecords(source: StoredSource): AsyncGenerator<TranscriptRecord> {
  for await (const records of storedTurns(source)) yield* records.toReversed();
}
