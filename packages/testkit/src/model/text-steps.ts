import { encryptFor } from "./encryption.ts";
import { newId, type Step } from "./reply.ts";

export interface SayOptions {
  /** `null` leaves the phase out, as some providers do. */
  phase?: "final_answer" | "commentary" | null;
  /** Played after the first delta, while the message is still open: `waits`, `cutsStream`. */
  midway?: Step;
}

/** Streams a message. Give an array to choose the deltas. */
export function says(text: string | string[], options: SayOptions = {}): Step {
  const { phase = "final_answer", midway = [] } = options;
  const deltas = [text].flat();
  return async (reply) => {
    const message = {
      type: "message",
      role: "assistant",
      id: newId("msg"),
      ...(phase && { phase }),
    };
    reply.emit("response.output_item.added", { item: { ...message, content: [] } });
    for (const [index, delta] of deltas.entries()) {
      reply.emit("response.output_text.delta", { delta });
      if (index === 0) await reply.play(midway);
    }
    reply.item({ ...message, content: [{ type: "output_text", text: deltas.join("") }] });
  };
}

/** Reasons, and streams `summary` if there is one. Only the same account can send it back. */
export function thinks(summary?: string, { midway = [] }: Pick<SayOptions, "midway"> = {}): Step {
  return async (reply) => {
    const reasoning = { type: "reasoning", id: newId("rs") };
    reply.emit("response.output_item.added", { item: { ...reasoning, summary: [] } });
    if (summary !== undefined) {
      reply.emit("response.reasoning_summary_part.added", { summary_index: 0 });
      reply.emit("response.reasoning_summary_text.delta", { delta: summary, summary_index: 0 });
    }
    await reply.play(midway);
    reply.item({
      ...reasoning,
      summary: summary === undefined ? [] : [{ type: "summary_text", text: summary }],
      encrypted_content: encryptFor(reply.request.account, "Reasoning"),
    });
  };
}

/** The `guardian` caller's verdict on a command. */
export function judges(outcome: "allow" | "deny", rationale: string = "Scripted verdict."): Step {
  return says(JSON.stringify({ outcome, rationale }));
}

/** The `review` caller's report, with no findings. */
export function reviews(explanation: string): Step {
  return says(
    JSON.stringify({
      findings: [],
      overall_correctness: "patch is correct",
      overall_explanation: explanation,
      overall_confidence_score: 1,
    }),
  );
}

/** The `compaction` caller's summary, in the form that the provider in use expects. */
export function compacts(summary: string): Step {
  return (reply) =>
    reply.request.body.input.at(-1)?.type === "compaction_trigger"
      ? reply.item({
          type: "compaction",
          encrypted_content: encryptFor(reply.request.account, summary),
        })
      : reply.play(says(summary));
}
