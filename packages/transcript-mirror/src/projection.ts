// The newest part of a conversation, as items for a thread that has not seen it.
import { contentOf, digestOf, mediaCount } from "./attachments.ts";
import { type CallOptions, callItems } from "./call-items.ts";
import { type Attachment, isShortened, type TranscriptRecord } from "./records.ts";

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
  /** Loads the attachments of a record that has only their number. */
  mediaOf?: ((record: TranscriptRecord) => Attachment[] | Promise<Attachment[]>) | undefined;
}

/** `records` come newest first, and are read only as far as there is room. */
export async function project(
  records: Iterable<TranscriptRecord> | AsyncIterable<TranscriptRecord>,
  options: ProjectOptions = {},
): Promise<Projection> {
  const projector = new Projector(options);
  for await (const record of records) if (!(await projector.add(record))) break;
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
  #summary: "none" | "carried" | "lost" = "none";

  constructor(options: ProjectOptions) {
    this.#options = options;
    this.#refused = options.refused ?? {};
    this.#room = options.bytes ?? BYTES.text;
  }

  /** Resolves with whether there is room for an older record. */
  async add(record: TranscriptRecord): Promise<boolean> {
    if (this.#refused.messages?.includes(record.id))
      this.#leftBehind.add("the messages that the provider refused");
    else if (record.tool) await this.#addCall(record, record.tool);
    else if (record.role === "user" || record.role === "assistant") await this.#addMessage(record);
    else if (record.role === "compaction" && !record.id.endsWith(":start"))
      this.#addSummary(record);
    return this.#room >= 0;
  }

  finish(): Projection {
    if (this.#room < 0)
      this.#leftBehind.add(
        {
          none: "the oldest messages",
          carried: "the oldest messages, which the last compaction's summary covers",
          lost: "the oldest messages, and the last compaction's summary of them",
        }[this.#summary],
      );
    return { items: this.#groups.toReversed().flat(), leftBehind: [...this.#leftBehind] };
  }

  async #addCall(
    record: TranscriptRecord,
    call: NonNullable<TranscriptRecord["tool"]>,
  ): Promise<void> {
    if (this.#refused.calls) return void this.#leftBehind.add("tool calls and their results");
    // A provider refuses a call id that it has seen twice.
    if (this.#callIds.has(call.callId)) return;
    this.#callIds.add(call.callId);
    const json = JSON.stringify(callItems(call, record.text, [], this.#options));
    this.#room -= Buffer.byteLength(json);
    if (this.#room < 0) return;
    const images = call.images ? await this.#mediaOf(record) : [];
    const gap = images.length < (call.images ?? 0) ? "\n[An image is left out here.]" : "";
    this.#groups.push(callItems(call, record.text + gap, images, this.#options));
    if (isShortened(json)) this.#leftBehind.add("the middle of very long tool results");
  }

  async #addMessage(record: TranscriptRecord): Promise<void> {
    const { role, attachments = 0 } = record;
    const bytes = Buffer.from(record.text);
    const text = bytes.subarray(Math.max(0, bytes.length - this.#room)).toString();
    this.#room -= bytes.length;
    const media = attachments > 0 && this.#room >= 0 ? await this.#mediaOf(record) : [];
    const gap = media.length < attachments ? "[An attachment is left out here.]" : "";
    const content = contentOf(role === "user" ? "input_text" : "output_text", [text, gap], media);
    if (content.length > 0) this.#groups.push([{ type: "message", role, content }]);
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

  #addSummary(record: TranscriptRecord): void {
    if (this.#summary === "carried") return;
    const text = summaryOf(record);
    const encrypted = !this.#refused.encryptedSummary && record.encryptedSummary;
    if (!text && !encrypted) return void (this.#summary = "lost");
    const content = [
      { type: "input_text", text: `A summary of the conversation so far:\n${text}` },
    ];
    this.#groups.push([
      encrypted
        ? { type: "compaction", encrypted_content: encrypted }
        : { type: "message", role: "user", content },
    ]);
    this.#summary = "carried";
    this.#room = Math.min(this.#room - Buffer.byteLength(text ?? ""), BYTES.beforeSummary);
  }
}

export const REFUSED_ATTACHMENTS = "attachments that the provider refused";
