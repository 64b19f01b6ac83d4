import { randomUUID } from "node:crypto";
import type { TurnEvent } from "@codex-harness/client";
import { emitAgentEvent } from "openclaw/plugin-sdk/agent-harness-runtime";
import { assistantMessage } from "./attempt-result.ts";
import { appendToTranscript, type Attempt } from "./sdk.ts";

/** Shows a running turn in the chat. */
export class LiveView {
  readonly #attempt: Attempt;
  #draft: { itemId: string; text: string } | undefined;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  async show(event: TurnEvent): Promise<void> {
    switch (event.type) {
      case "text": {
        const before = this.#draft?.itemId === event.itemId ? this.#draft.text : "";
        if (event.phase === "answer")
          await this.#showDraft(event.itemId, before + event.delta, event.delta);
        return;
      }
      case "retracted":
        return this.settle("");
      case "message":
        return event.phase === "async" ? this.tell(event.text) : undefined;
      case "notice":
        return event.lasting
          ? this.tell(event.message)
          : this.#emit("notice", { phase: "warning", message: event.message });
      case "review":
        // The name and fields that the Control UI shows a verdict from.
        return this.#emit("codex_app_server.guardian", {
          phase: "completed",
          status: event.status,
          riskLevel: event.risk,
          rationale: event.rationale,
        });
      case "hook":
        return this.#emit("codex_app_server.hook", {
          phase: event.phase === "start" ? "started" : "completed",
          eventName: event.name,
          status: event.status,
        });
      default:
    }
  }

  /** Posts a message of its own, apart from the reply. Web chat sees it in the history. */
  async tell(text: string): Promise<void> {
    await appendToTranscript(
      this.#attempt,
      assistantMessage(this.#attempt, { text }),
      `codex-harness:${randomUUID()}`,
    );
    // Marked, or the gateway would take it for a streamed reply and hold back the real one.
    const payload = { text, isStatusNotice: true };
    await this.#attempt.onBlockReply?.(payload);
  }

  /** The chat's final message is the last draft shown, so that must be the reply itself. */
  async settle(text: string): Promise<void> {
    if (text !== (this.#draft?.text ?? "")) await this.#showDraft("reply", text, text);
  }

  async #showDraft(itemId: string, text: string, delta: string): Promise<void> {
    // A later answer, as after a retry, takes the place of the earlier one.
    const replaces = this.#draft &&
      this.#draft.itemId !== itemId && { replace: true as const, replaceable: true };
    this.#draft = { itemId, text };
    await this.#emit("assistant", { itemId, text, delta, ...replaces });
    await this.#attempt.onPartialReply?.({ text, delta, ...(replaces && { replace: true }) });
  }

  async #emit(stream: string, data: Record<string, unknown>): Promise<void> {
    const { runId, sessionKey, onAgentEvent } = this.#attempt;
    // Web chat listens to the first, and channels to the second.
    emitAgentEvent({ runId, ...(sessionKey && { sessionKey }), stream, data });
    await onAgentEvent?.({ stream, data });
  }
}
