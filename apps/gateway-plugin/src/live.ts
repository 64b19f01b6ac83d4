import type { ToolEvent, TurnEvent } from "@codex-harness/client";
import {
  embeddedAgentLog,
  emitAgentEvent,
  formatToolAggregate,
  inferToolMetaFromArgs,
  sanitizeToolArgs,
  sanitizeToolResult,
} from "openclaw/plugin-sdk/agent-harness-runtime";
import { keys } from "./conversation.ts";
import { holdNotice, takeNotices } from "./held-notices.ts";
import { assistantMessage } from "./messages.ts";
import { appendToTranscript, type Attempt, defined } from "./sdk.ts";

/** Shows a running turn in the chat. */
export class LiveView {
  readonly #attempt: Attempt;
  #draft: { itemId: string; text: string } | undefined;
  /** The whole answers since the last message of the user's. */
  #answers: string[] = [];
  #reasoning: string = "";
  /** False where only what the message tool sends may be seen. */
  readonly showsReply: boolean;
  readonly #earlierWords: string[] = [];

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
    this.showsReply = attempt.sourceReplyDeliveryMode !== "message_tool_only";
  }

  /** The gateway marks the session as running, and after a crash it resumes those that are. */
  showStart(): Promise<void> {
    return this.#emit("lifecycle", { phase: "start", startedAt: Date.now() });
  }

  async show(event: TurnEvent): Promise<void> {
    switch (event.type) {
      case "started": {
        // The web chat says "Preparing this turn…" until it hears this, and then that it waits for a response.
        const { provider, modelId: model } = this.#attempt;
        return this.#attempt.onExecutionPhase?.({ phase: "turn_accepted", provider, model });
      }
      case "text": {
        const before = this.#draft?.itemId === event.itemId ? this.#draft.text : "";
        if (event.phase === "answer")
          await this.#showDraft(event.itemId, before + event.delta, event.delta);
        return;
      }
      case "retracted":
        this.#answers.pop();
        return this.settle("");
      case "message":
        // After a broken stream, the model may repeat an answer that was whole.
        if (event.phase === "answer") this.#answers = [...new Set([...this.#answers, event.text])];
        return event.phase === "async" ? this.#postEarly(event.text) : undefined;
      case "input":
        // A steer came after a whole answer, which the next would replace.
        for (const answer of this.#answers.splice(0)) this.#postEarly(answer);
        return;
      case "reasoning": {
        const text = (this.#reasoning += event.delta);
        await this.#emit("thinking", { text, delta: event.delta });
        return this.#attempt.onReasoningStream?.({ text, isReasoningSnapshot: true });
      }
      case "tool":
        return this.#showTool(event);
      case "plan": {
        const steps = event.steps.map(({ step, status }) => ({
          step,
          status: status === "inProgress" ? "in_progress" : status,
        }));
        return this.#emit("plan", {
          phase: "update",
          title: "Plan",
          explanation: event.text,
          steps,
        });
      }
      case "compaction":
        return this.#emit("compaction", { phase: event.phase, completed: event.phase === "end" });
      case "waiting":
        return this.#emit("codex_app_server.waiting", { on: event.on });
      case "notice":
        if (!event.lasting)
          return this.#emit("notice", { phase: "warning", message: event.message });
        return this.#showLastingNotice(event.message);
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

  async showFailure(cause: string): Promise<void> {
    const text = `Codex failed after some of its tools had run: ${cause}`;
    if (this.#attempt.trigger === "user") this.#postEarly(text);
    await this.#tell(text);
  }

  #showLastingNotice(text: string): Promise<void> {
    const { sessionId, sessionKey = sessionId } = this.#attempt;
    embeddedAgentLog.warn(`codex-harness: ${sessionKey}: ${text}`);
    holdNotice(sessionId, text);
    return this.#tell(text);
  }

  /** Web chat shows a message of ours once it is in the history. */
  async #tell(text: string): Promise<void> {
    await appendToTranscript(
      this.#attempt,
      assistantMessage(this.#attempt, { text }),
      keys.notice(),
    );
  }

  #postEarly(text: string): void {
    if (text && this.showsReply) this.#earlierWords.push(text);
  }

  /**
   * Messages to post ahead of the reply. They go out with it, since a channel that edits its draft
   * in place, as Telegram does, writes over whatever is posted during the turn.
   */
  postedBefore(reply: string | undefined): string[] {
    // Alone, a notice would be taken for the answer, of a silent turn or of a scheduled job.
    const answersPerson = this.#attempt.trigger === "user" && reply && reply.trim() !== "NO_REPLY";
    return [...(answersPerson ? takeNotices(this.#attempt.sessionId) : []), ...this.#earlierWords];
  }

  /** The chat's final message is the last draft shown, so that must be the reply itself. */
  async settle(text: string): Promise<void> {
    if (text !== (this.#draft?.text ?? "")) await this.#showDraft("reply", text, text);
  }

  async #showDraft(itemId: string, text: string, delta: string): Promise<void> {
    if (!this.showsReply || this.#attempt.suppressLiveStreamOutput) return;
    // A later answer, as after a retry, takes the place of the earlier one.
    const replaces = this.#draft &&
      this.#draft.itemId !== itemId && { replace: true as const, replaceable: true };
    this.#draft = { itemId, text };
    await this.#emit("assistant", { itemId, text, delta, ...replaces });
    await this.#attempt.onPartialReply?.({ text, delta, ...(replaces && { replace: true }) });
  }

  async #showTool(event: ToolEvent): Promise<void> {
    if (event.phase === "output") return;
    const { name, id: toolCallId, input } = event;
    const meta = inferToolMetaFromArgs(name, input);
    if (event.phase === "end") {
      const result = sanitizeToolResult({ content: [{ type: "text", text: event.output }] });
      return this.#emit("tool", {
        phase: "result",
        name,
        toolCallId,
        meta,
        isError: event.status !== "completed",
        result,
      });
    }
    await this.#emit("tool", {
      phase: "start",
      name,
      toolCallId,
      meta,
      args: sanitizeToolArgs(input),
    });
    // For a channel under `/verbose`.
    if (this.#attempt.shouldEmitToolResult?.())
      await this.#attempt.onToolResult?.({
        text: formatToolAggregate(name, meta ? [meta] : [], { markdown: true }),
      });
  }

  async #emit(stream: string, data: Record<string, unknown>): Promise<void> {
    const { runId, sessionKey, lifecycleGeneration, onAgentEvent } = this.#attempt;
    // Web chat listens to the first, and channels to the second.
    emitAgentEvent({ runId, ...defined({ sessionKey, lifecycleGeneration }), stream, data });
    await onAgentEvent?.({ stream, data });
  }
}
