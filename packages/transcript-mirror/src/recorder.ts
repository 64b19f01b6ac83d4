import type { TurnEvent } from "@codex-harness/client";
import { attachmentsOf } from "./attachments.ts";
import { type Boundary, compactionKey, type TurnIds, turnMarker } from "./boundaries.ts";
import { type Role, shorten, type TranscriptRecord } from "./records.ts";

/** Messages are kept whole. A result is kept to the length at which Codex cuts it for the model. */
const LENGTHS = { toolResult: 48_000, toolArgument: 100_000, reasoning: 2_000 };

/** An event, with what a record keeps of it that Codex does not announce. */
export type RecordedEvent = TurnEvent &
  Pick<TranscriptRecord, "encryptedSummary"> & { withheld?: boolean };

/** A tool's arguments as the mirror keeps them. */
export function shortenInput(input: unknown, length: number = LENGTHS.toolArgument): unknown {
  return JSON.parse(JSON.stringify(input ?? null), (_, value) =>
    typeof value === "string" ? shorten(value, length) : value,
  );
}

/** Turns one turn's events into records. It does no I/O, and a replay gives the same ids. */
export class TurnRecorder {
  readonly #now: () => number;
  #turn: TurnIds | undefined;
  /** Held back until the turn goes on from them, since a hook may retract one. */
  #answers: TranscriptRecord[] = [];
  #reasoning: { itemId: string; text: string } | undefined;
  /** How many records each reasoning item has so far. */
  readonly #reasoningParts: Map<string, number> = new Map();
  #plans: number = 0;

  constructor(now: () => number = Date.now) {
    this.#now = now;
  }

  see(event: RecordedEvent): TranscriptRecord[] {
    if (event.type === "reasoning") return this.#addReasoning(event.itemId, event.delta);
    const records = this.#recordsOf(event);
    // An event with no record, such as a notice or a command's output, may come in the middle of reasoning.
    if (records.length === 0 && event.type !== "message") return records;
    return [...this.#takeReasoning(), ...records];
  }

  /** The last records. Their marker says that the turn is in the mirror whole. */
  end(status: string): TranscriptRecord[] {
    if (!this.#turn) return [];
    return [
      ...this.#takeReasoning(),
      ...this.#takeAnswers(),
      this.#marker("end", this.#turn, status),
    ];
  }

  #recordsOf(event: RecordedEvent): TranscriptRecord[] {
    switch (event.type) {
      case "started":
        this.#turn = { threadId: event.threadId, turnId: event.turnId };
        return [this.#marker("start", this.#turn, "started")];
      case "input": {
        const { itemId, texts, attachments } = event;
        if (texts.length + attachments === 0) return this.#takeAnswers();
        const message = this.#record("user", itemId, texts.join("\n"));
        const kept = attachments > 0 && { attachments, media: attachmentsOf(event.media) };
        return [...this.#takeAnswers(), { ...message, ...kept }];
      }
      case "message": {
        const message = this.#record("assistant", event.itemId, event.text);
        // After a broken stream, Codex asks again, and the model may repeat an answer that was whole.
        if (event.phase === "answer")
          this.#answers = [...this.#answers.filter(({ text }) => text !== event.text), message];
        return event.phase === "async" ? [message] : [];
      }
      case "retracted":
        this.#answers.pop();
        return [];
      case "plan": {
        const steps = event.steps.map(({ step, status }) => `[${status}] ${step}`);
        const lines = event.text === undefined ? steps : [event.text, ...steps];
        return [this.#record("plan", String(this.#plans++), lines.join("\n"))];
      }
      case "tool": {
        // A sub-agent's work is in its own thread. The call that started it is here.
        if (event.phase !== "end" || event.subAgent) return [];
        const { name, id: callId, status, exitCode, kind, images, media, withheld } = event;
        const server = event.kind === "mcp" ? event.server : undefined;
        const input = shortenInput(event.input);
        return [
          {
            ...this.#record("tool", callId, shorten(event.output, LENGTHS.toolResult)),
            tool: { name, callId, input, status, exitCode, kind, server, images, withheld },
            ...(media && { media }),
          },
        ];
      }
      case "compaction": {
        const sizes =
          event.phase === "end" && event.tokensAfter
            ? ` from ${event.tokensBefore ?? "?"} to ${event.tokensAfter} tokens`
            : "";
        const text =
          event.phase === "start"
            ? `Compacting (${event.trigger}).`
            : `Compacted${sizes}.${event.summary ? `\n${event.summary}` : ""}`;
        const { encryptedSummary } = event;
        const record = this.#record("compaction", compactionKey(event.itemId, event.phase), text);
        return [{ ...record, ...(encryptedSummary && { encryptedSummary }) }];
      }
      default:
        return [];
    }
  }

  #takeAnswers(): TranscriptRecord[] {
    return this.#answers.splice(0);
  }

  #addReasoning(itemId: string, delta: string): TranscriptRecord[] {
    const finished = itemId === this.#reasoning?.itemId ? [] : this.#takeReasoning();
    this.#reasoning ??= { itemId, text: "" };
    this.#reasoning.text += delta;
    return finished;
  }

  #takeReasoning(): TranscriptRecord[] {
    const reasoning = this.#reasoning;
    this.#reasoning = undefined;
    if (!reasoning?.text) return [];
    const { itemId, text } = reasoning;
    // Another record may split an item. A sink skips an id that it has, so each later part gets its own.
    const part = (this.#reasoningParts.get(itemId) ?? 0) + 1;
    this.#reasoningParts.set(itemId, part);
    const key = part === 1 ? itemId : `${itemId}:${part}`;
    return [this.#record("reasoning", key, shorten(text, LENGTHS.reasoning))];
  }

  #marker(boundary: Boundary, turn: TurnIds, text: string): TranscriptRecord {
    return turnMarker(boundary, turn, { text, time: this.#now() });
  }

  #record(role: Role, key: string, text: string): TranscriptRecord {
    return {
      id: `${this.#turn?.turnId}:${role}:${key}`,
      role,
      text,
      time: this.#now(),
      ...this.#turn,
    };
  }
}
