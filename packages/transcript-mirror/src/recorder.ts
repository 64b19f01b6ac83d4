import type { TurnEvent } from "@codex-harness/client";
import { type Role, shorten, type TranscriptRecord } from "./records.ts";

/** Messages are kept whole. Codex has the rest of these. */
const LENGTHS = { toolResult: 16_000, toolArgument: 4_000, reasoning: 2_000 };

/** A tool's arguments as the mirror keeps them. */
export function shortenInput(input: unknown): unknown {
  return JSON.parse(JSON.stringify(input ?? null), (_, value) =>
    typeof value === "string" ? shorten(value, LENGTHS.toolArgument) : value,
  );
}

/** Turns one turn's events into records. It does no I/O, and a replay gives the same ids. */
export class TurnRecorder {
  readonly #now: () => number;
  #turn: { threadId: string; turnId: string } | undefined;
  /** Held back, since a later answer replaces it and a hook may retract it. */
  #answer: TranscriptRecord | undefined;
  #reasoning: { itemId: string; text: string } | undefined;
  #plans: number = 0;

  constructor(now: () => number = Date.now) {
    this.#now = now;
  }

  see(event: TurnEvent): TranscriptRecord[] {
    if (event.type === "reasoning" && event.itemId === this.#reasoning?.itemId) {
      this.#reasoning.text += event.delta;
      return [];
    }
    if (event.type === "waiting" || event.type === "usage") return [];
    return [...this.#takeReasoning(), ...this.#recordsOf(event)];
  }

  /** The last records. Their marker says that the turn is in the mirror whole. */
  end(status: string): TranscriptRecord[] {
    return this.#turn
      ? [...this.#takeReasoning(), ...this.#takeAnswer(), this.#record("marker", "end", status)]
      : [];
  }

  #recordsOf(event: TurnEvent): TranscriptRecord[] {
    switch (event.type) {
      case "started":
        this.#turn = { threadId: event.threadId, turnId: event.turnId };
        return [this.#record("marker", "start", "started")];
      case "input": {
        const message = this.#record("user", event.itemId, event.texts.join("\n"));
        return [
          ...this.#takeAnswer(),
          { ...message, ...(event.attachments > 0 && { attachments: event.attachments }) },
        ];
      }
      case "message": {
        const message = this.#record("assistant", event.itemId, event.text);
        if (event.phase === "answer") this.#answer = message;
        return event.phase === "async" ? [message] : [];
      }
      case "retracted":
        this.#answer = undefined;
        return [];
      case "reasoning":
        this.#reasoning = { itemId: event.itemId, text: event.delta };
        return [];
      case "plan": {
        const lines = [
          event.text ?? [],
          event.steps.map(({ step, status }) => `[${status}] ${step}`),
        ].flat();
        return [this.#record("plan", String(this.#plans++), lines.join("\n"))];
      }
      case "tool": {
        // A sub-agent's work is in its own thread. The call that started it is here.
        if (event.phase !== "end" || event.subAgent) return [];
        const { name, id: callId, status, exitCode } = event;
        const input = shortenInput(event.input);
        return [
          {
            ...this.#record("tool", callId, shorten(event.output, LENGTHS.toolResult)),
            tool: { name, callId, input, status, exitCode },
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
        return [this.#record("compaction", `${event.itemId}:${event.phase}`, text)];
      }
      default:
        return [];
    }
  }

  #takeAnswer(): TranscriptRecord[] {
    const answer = this.#answer;
    this.#answer = undefined;
    return answer ? [answer] : [];
  }

  #takeReasoning(): TranscriptRecord[] {
    const reasoning = this.#reasoning;
    this.#reasoning = undefined;
    return reasoning?.text
      ? [this.#record("reasoning", reasoning.itemId, shorten(reasoning.text, LENGTHS.reasoning))]
      : [];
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
