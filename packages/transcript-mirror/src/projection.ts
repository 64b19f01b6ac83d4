// The newest part of a conversation, as items for a thread that has not seen it.
import { messageItem } from "@codex-harness/protocol";
import { digestOf, mediaCount } from "./attachments.ts";
import { endsCompaction } from "./boundaries.ts";
import { type CallOptions, callItems } from "./call-items.ts";
import { shortenInput } from "./recorder.ts";
import {
  type Attachment,
  isShortened,
  isWithheld,
  shorten,
  type TranscriptRecord,
} from "./records.ts";

const BYTES = {
  /** About half the context of Codex's smallest model, which leaves room for the work ahead. */
  text: 500_000,
  /** Of what came before a summary. The summary speaks for the rest. */
  beforeSummary: 80_000,
  /** An attachment takes about as much of the context as this much text. */
  perAttachment: 8_000,
  /** Of all attachments together, as base64. The whole must fit in one request to the provider. */
  media: 40 * 1024 * 1024,
};

/** How many records past the room are looked through for a summary. */
const RECORDS_SEARCHED = 20_000;
/** A call of the turn that goes on keeps this much of its result and of each argument, however many there are. */
const SHORTEST_CALL = 400;

export interface Projection {
  /** Responses API items for `thread/inject_items`, oldest first. */
  items: object[];
  /** What did not fit or cannot be carried, each as words for the user. */
  leftBehind: string[];
}

/** What a provider has refused, and must not be sent again. */
export interface Refused {
  /** Digests of attachments. */
  attachments?: readonly string[] | "all" | undefined;
  /** Ids of records. */
  messages?: readonly string[] | undefined;
  calls?: boolean | undefined;
  encryptedSummary?: boolean | undefined;
}

export interface ProjectOptions extends CallOptions {
  /** How many bytes of text may be carried. */
  bytes?: number | undefined;
  refused?: Refused | undefined;
  /** The records of a turn that goes on, oldest first. They come after the others, and all are carried. */
  turnSoFar?: readonly TranscriptRecord[] | undefined;
  /** Loads the attachments of a record that has only their number. */
  mediaOf?: ((record: TranscriptRecord) => Attachment[] | Promise<Attachment[]>) | undefined;
}

/** `records` come newest first, and are read only as far as there is room, or to the latest summary. */
export async function project(
  records: Iterable<TranscriptRecord> | AsyncIterable<TranscriptRecord>,
  options: ProjectOptions = {},
): Promise<Projection> {
  const projector = new Projector(options);
  await projector.addTurnSoFar();
  let searched = 0;
  for await (const record of records) {
    if (projector.hasRoom) await projector.add(record);
    else if (!projector.seekSummary(record) || ++searched >= RECORDS_SEARCHED) break;
  }
  return projector.finish();
}

/** The plain summary in the record of a compaction's end, whose first line gives the sizes. */
export function summaryOf({ role, text }: TranscriptRecord): string | undefined {
  return role === "compaction" ? /\n([^]+)/.exec(text)?.[1] : undefined;
}

class Projector {
  readonly #options: ProjectOptions;
  readonly #refused: Refused;
  /** Newest first. A call and its output make one group. */
  readonly #groups: object[][] = [];
  readonly #leftBehind: Set<string> = new Set();
  readonly #callIds: Set<string> = new Set();
  #room: number;
  #mediaRoom: number = BYTES.media;
  /** `afterGap`: it is carried, but some of what came after it is not. */
  #summary: "none" | "carried" | "afterGap" | "lost" = "none";

  constructor(options: ProjectOptions) {
    this.#options = options;
    this.#refused = options.refused ?? {};
    this.#room = options.bytes ?? BYTES.text;
  }

  get hasRoom(): boolean {
    return this.#room >= 0;
  }

  /** The model must see its task and every call that it has made, or it would repeat one. */
  async addTurnSoFar(): Promise<void> {
    const { turnSoFar = [] } = this.#options;
    const room = this.#room;
    const calls = turnSoFar.filter(({ tool }) => tool).length;
    const length = Math.max(SHORTEST_CALL, Math.floor(room / 4 / calls));
    this.#room = Number.MAX_SAFE_INTEGER;
    for (const record of turnSoFar.toReversed()) {
      const { role, tool, text } = record;
      if (tool) {
        const call = { ...tool, input: shortenInput(tool.input, length) };
        await this.#addCall({ ...record, text: shorten(text, length) }, call, {
          withoutValues: false,
        });
      } else if (role === "user" || role === "assistant") await this.#addMessage(record);
    }
    this.#room = room - (Number.MAX_SAFE_INTEGER - this.#room);
  }

  async add(record: TranscriptRecord): Promise<void> {
    if (this.#refused.messages?.includes(record.id))
      this.#leftBehind.add(
        "the messages that the provider refused, and any calls that they led to",
      );
    else if (record.tool && this.#refused.calls)
      this.#leftBehind.add("tool calls and their results");
    else if (record.tool) await this.#addCall(record, record.tool);
    else if (record.role === "user" || record.role === "assistant") await this.#addMessage(record);
    else if (endsCompaction(record)) this.#addSummary(record);
  }

  /** For a record that there is no room for. Returns whether to look at an older one. */
  seekSummary(record: TranscriptRecord): boolean {
    if (this.#summary !== "none" || this.#options.bytes === 0) return false;
    if (!endsCompaction(record)) return true;
    if (this.#addSummary(record)) this.#summary = "afterGap";
    return false;
  }

  finish(): Projection {
    if (this.#room < 0)
      this.#leftBehind.add(
        {
          none: "the oldest messages",
          carried: "the oldest messages, which the last compaction's summary covers",
          afterGap:
            "the oldest messages, and the last compaction's summary covers only some of them",
          lost: "the oldest messages, and the last compaction's summary of them",
        }[this.#summary],
      );
    return { items: this.#groups.toReversed().flat(), leftBehind: [...this.#leftBehind] };
  }

  async #addCall(
    record: TranscriptRecord,
    recorded: NonNullable<TranscriptRecord["tool"]>,
    overrides: CallOptions = {},
  ): Promise<void> {
    // A provider refuses a call id that it has seen twice, and some number their calls afresh in each turn.
    const isTaken = this.#callIds.has(recorded.callId);
    const call = isTaken ? { ...recorded, callId: `earlier_${this.#groups.length}` } : recorded;
    this.#callIds.add(call.callId);
    const options = { ...this.#options, ...overrides };
    const json = JSON.stringify(callItems(call, record.text, [], options));
    this.#room -= Buffer.byteLength(json);
    if (this.#room < 0) return;
    const images = call.images ? await this.#mediaOf(record) : [];
    const gap = images.length < (call.images ?? 0) ? "\n[An image is left out here.]" : "";
    this.#groups.push(callItems(call, record.text + gap, images, options));
    if (call.name === "spawnAgent") this.#leftBehind.add("what its sub-agents were told and said");
    if (isWithheld(record)) this.#leftBehind.add("some tools' output");
    if (isShortened(json)) this.#leftBehind.add("the middle of very long tool results");
  }

  async #addMessage(record: TranscriptRecord): Promise<void> {
    const { role, attachments = 0 } = record;
    const bytes = Buffer.from(record.text);
    const text = bytes.subarray(Math.max(0, bytes.length - this.#room)).toString();
    this.#room -= bytes.length;
    const media = attachments > 0 && this.#room >= 0 ? await this.#mediaOf(record) : [];
    const gap = media.length < attachments ? "[An attachment is left out here.]" : "";
    const item = messageItem(role === "user" ? "user" : "assistant", [text, gap], media);
    if (item.content.length > 0) this.#groups.push([item]);
  }

  async #mediaOf(record: TranscriptRecord): Promise<Attachment[]> {
    const { attachments: refused = [] } = this.#refused;
    const stored = record.media ?? (await this.#options.mediaOf?.(record)) ?? [];
    if (stored.length < mediaCount(record))
      this.#leftBehind.add(
        record.tool
          ? "some images that tools showed or made"
          : "attachments of which there is no copy",
      );
    const carried: Attachment[] = [];
    for (const each of stored) {
      if (refused === "all" || (refused.length > 0 && refused.includes(digestOf(each))))
        this.#leftBehind.add(REFUSED_ATTACHMENTS);
      else if (each.url.length > this.#mediaRoom)
        this.#leftBehind.add("older attachments, which would make the request too large");
      else {
        carried.push(each);
        this.#mediaRoom -= each.url.length;
        this.#room -= BYTES.perAttachment;
      }
    }
    return carried;
  }

  /** Returns whether it was carried. */
  #addSummary(record: TranscriptRecord): boolean {
    if (this.#summary === "carried") return false;
    const text = summaryOf(record);
    const encrypted = !this.#refused.encryptedSummary && record.encryptedSummary;
    if (!text && !encrypted) {
      this.#summary = "lost";
      return false;
    }
    this.#groups.push([
      encrypted
        ? { type: "compaction", encrypted_content: encrypted }
        : messageItem("user", [`A summary of the conversation so far:\n${text}`]),
    ]);
    this.#summary = "carried";
    this.#room = Math.min(this.#room - Buffer.byteLength(text ?? ""), BYTES.beforeSummary);
    return true;
  }
}

export const REFUSED_ATTACHMENTS = "attachments that the provider refused";
