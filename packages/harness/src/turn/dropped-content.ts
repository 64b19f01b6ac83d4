// Codex leaves some things out of a turn's input and reply, and tells no client.
import {
  type Codex,
  rolloutTail,
  type Thread,
  type TurnEvent,
  type TurnResult,
} from "@codex-harness/client";
import { abortable, rolloutEndHas } from "@codex-harness/client/internal";
import type { UserInput } from "@codex-harness/protocol";

type Notice = Extract<TurnEvent, { type: "notice" }>;

interface RecordedMessage {
  role: string;
  texts: string[];
}

/** Enough of the thread's file to hold a reply, and cheap enough to read after every turn. */
const REPLY_BYTES = 256 * 1024;
const PLACEHOLDER =
  /^(?:(?:image|audio) content omitted because |Codex could not read the local (?:image|audio) at |(?:Image|Audio) located at .* is invalid|Codex cannot attach )/;
/** Codex cuts from this tag to its closing one, or to the end of the message if there is none. */
const MEMORY_CITATION = /<oai-mem-citation>([^]*?)(?:<\/oai-mem-citation>|$)/g;
const REAL_CITATION = /<(?:citation_entries|rollout_ids|thread_ids)>/;

/** Follows one attempt at a turn, and then says what Codex dropped from it. */
export class DroppedContent {
  readonly #attachments: UserInput[] = [];
  #hasOtherReply: boolean = false;

  see(event: TurnEvent): void {
    if (event.type === "input") this.#attachments.push(...(event.media ?? []));
    if (event.type === "media" || (event.type === "message" && event.phase === "async"))
      this.#hasOtherReply = true;
  }

  async notices(
    { codex, thread }: { codex: Codex; thread: Thread },
    model: string,
    { status, text }: TurnResult,
    signal: AbortSignal,
  ): Promise<Notice[]> {
    if (status !== "completed") return [];
    const attachments = this.#attachments;
    const [recorded, unsupported] = await abortable(
      Promise.all([
        recordedMessages(codex, thread, attachments.length > 0),
        unsupportedKinds(codex, model, attachments),
      ]),
      signal,
    ).catch((): [RecordedMessage[], string[]] => [[], []]);
    const losses = [
      ...unsupported.map((kind) => `${model} takes no ${kind} input, so Codex left that out.`),
      ...droppedAttachments(attachments, textsOf(recorded, "user")),
      ...textsOf(recorded, "assistant").flatMap(cutFromReply),
    ];
    const notices = [...new Set(losses)].map((loss): Notice => ({
      type: "notice",
      message: codex.mask(loss),
      lasting: true,
    }));
    // A host's tool may have delivered the reply, so this need not outlast the turn.
    if (!text.trim() && !this.#hasOtherReply)
      notices.push({
        type: "notice",
        message:
          "The turn ended with no answer. The model gave none, or gave one that Codex drops, such as a refusal.",
      });
    return notices;
  }
}

/** The messages of the thread's last turn, as the model had them. None if the file is out of reach. */
async function recordedMessages(
  codex: Codex,
  { id, rolloutPath: path }: Thread,
  withInput: boolean,
): Promise<RecordedMessage[]> {
  // A remote server sends the whole file, which is too much for every turn.
  if (!path || (codex.remote && !withInput)) return [];
  if (!withInput && !rolloutEndHas(path, REPLY_BYTES, "<oai-mem-citation>")) return [];
  const bytes = withInput ? undefined : REPLY_BYTES;
  const tail = await rolloutTail(codex, id, { path, bytes }).catch(() => []);
  const heads = tail.map((line) => line.slice(0, 200));
  const start = heads.findLastIndex((head) => head.includes('"task_started"'));
  return tail.flatMap((line, index) => {
    if (index <= Math.max(start, 0) || !heads[index]?.includes('"payload":{"type":"message"'))
      return [];
    const { role, content } = JSON.parse(line).payload;
    return { role, texts: content.flatMap((part: { text?: string }) => part.text ?? []) };
  });
}

/** Codex replaces these as it builds each request, so its file does not show it. */
async function unsupportedKinds(
  codex: Codex,
  model: string,
  attachments: UserInput[],
): Promise<string[]> {
  const kinds = (["image", "audio"] as const).filter((kind) =>
    attachments.some(({ type }) => type.toLowerCase().includes(kind)),
  );
  if (kinds.length === 0) return [];
  for await (const { id, inputModalities } of codex.list("model/list", { includeHidden: true }))
    if (id === model) return kinds.filter((kind) => inputModalities?.includes(kind) === false);
  return [];
}

function droppedAttachments(attachments: UserInput[], recorded: string[]): string[] {
  if (attachments.length === 0) return [];
  const replaced = recorded
    .filter((text) => PLACEHOLDER.test(text))
    .map((text) => `Codex left out an attachment, and told the model: "${text}".`);
  const ignored = attachments.flatMap((part) => {
    if (part.type === "mention" && !/:\/\/|SKILL\.md$/.test(part.path))
      return `Codex left out the mention of ${part.path}. It takes only those of apps, plugins and skills.`;
    const isUnknownSkill =
      part.type === "skill" &&
      recorded.length > 0 &&
      !recorded.some((text) => text.startsWith("<skill>"));
    return isUnknownSkill ? `Codex left out the skill ${part.path}, which it does not have.` : [];
  });
  return [...replaced, ...ignored];
}

function cutFromReply(text: string): string[] {
  return [...text.matchAll(MEMORY_CITATION)]
    .filter(([cut]) => !REAL_CITATION.test(cut))
    .map(([cut]) => `Codex took part of the reply for a citation, and cut it out: ${cut}`);
}

function textsOf(messages: RecordedMessage[], role: string): string[] {
  return messages.flatMap((message) => (message.role === role ? message.texts : []));
}
