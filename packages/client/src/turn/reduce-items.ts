import type { ThreadItem } from "@codex-harness/protocol";
import { mayHaveCitation, splitAtOpenCitation, withoutCitations } from "../citations.ts";
import { afterInput, withAnswer } from "./reply.ts";
import type { MessagePhase, TurnEvent } from "./events.ts";
import { type Transition, type TurnProgress, withEntry, withWaiting } from "./progress.ts";
import { toolCallOf, toolOutcomeOf } from "./tool-items.ts";

type Message = Extract<ThreadItem, { type: "agentMessage" }>;

export function itemStarted(
  state: TurnProgress,
  item: ThreadItem,
  subAgent: string | undefined,
): Transition {
  const call = toolCallOf(item);
  if (call) {
    const tools = withEntry(state.tools, item.id, { call, subAgent });
    return withWaiting([
      { ...state, tools },
      [{ type: "tool", phase: "start", ...call, ...(subAgent && { subAgent }) }],
    ]);
  }
  if (subAgent) return [state, []];
  switch (item.type) {
    case "agentMessage": {
      const messages = withEntry(state.messages, item.id, {
        phase: phaseOf(item),
        streamed: false,
      });
      return withWaiting([{ ...state, messages }, []], "model");
    }
    case "reasoning":
      return withWaiting([state, []], "model");
    case "contextCompaction": {
      // A compaction that is tried again is still the one that was announced.
      if (state.compaction && state.firstTurnId) return [state, []];
      const compaction = { itemId: item.id, tokensBefore: state.threadTokens?.last.totalTokens };
      return withWaiting(
        [
          { ...state, compaction },
          [{ type: "compaction", phase: "start", itemId: item.id, trigger: triggerOf(state) }],
        ],
        "compaction",
      );
    }
    default:
      return [state, []];
  }
}

export function itemCompleted(
  state: TurnProgress,
  item: ThreadItem,
  subAgent: string | undefined,
): Transition {
  const call = toolCallOf(item);
  if (call) {
    const tool = { type: "tool", ...call, ...(subAgent && { subAgent }) } as const;
    const events: TurnEvent[] = state.tools.has(item.id) ? [] : [{ ...tool, phase: "start" }];
    events.push({ ...tool, phase: "end", ...toolOutcomeOf(item) });
    if (item.type === "imageGeneration" && item.savedPath)
      events.push({ type: "media", itemId: item.id, path: item.savedPath });
    return withWaiting([{ ...state, tools: withEntry(state.tools, item.id, undefined) }, events]);
  }
  if (subAgent) return [state, []];
  switch (item.type) {
    case "agentMessage":
      return messageCompleted(state, item);
    case "reasoning": {
      // With OpenAI's own provider, a summary may come with no deltas.
      const delta = withoutCitations(
        state.streamedReasoning === item.id
          ? heldTextOf(state, item.id)
          : (item.summary ?? []).join("\n\n"),
      );
      return [state, delta ? [{ type: "reasoning", itemId: item.id, delta }] : []];
    }
    case "plan":
      return [state, [{ type: "plan", steps: [], text: withoutCitations(item.text) }]];
    case "contextCompaction": {
      const report = {
        trigger: triggerOf(state),
        tokensBefore: state.compaction?.tokensBefore,
        tokensAfter: state.threadTokens?.last.totalTokens,
      };
      const itemId = state.compaction?.itemId ?? item.id;
      return withWaiting([
        { ...state, compaction: undefined },
        [{ type: "compaction", phase: "end", itemId, ...report }],
      ]);
    }
    case "hookPrompt":
      // A Stop hook sent the answer back, so it is no longer the reply, whatever follows.
      return [
        { ...state, answer: undefined },
        state.answer ? [{ type: "retracted", itemId: state.answer.itemId }] : [],
      ];
    case "userMessage": {
      const texts = item.content.flatMap((part) => (part.type === "text" ? part.text : []));
      const media = item.content.filter((part) => part.type !== "text");
      const input: TurnEvent = {
        type: "input",
        itemId: item.id,
        texts,
        attachments: media.length,
        ...(media.length > 0 && { media }),
      };
      // More input follows the answer, so the model has not had its last word after all.
      return [{ ...state, ...afterInput(state) }, state.kind === "message" ? [input] : []];
    }
    default:
      return [state, []];
  }
}

export function textDelta(state: TurnProgress, itemId: string, delta: string): Transition {
  const { phase = "answer", streamed } = state.messages.get(itemId) ?? {};
  const next = streamed
    ? state
    : { ...state, messages: withEntry(state.messages, itemId, { phase, streamed: true }) };
  return withoutCitationMarks(next, { type: "text", itemId, phase, delta });
}

export function reasoningDelta(state: TurnProgress, itemId: string, delta: string): Transition {
  const next = state.streamedReasoning === itemId ? state : { ...state, streamedReasoning: itemId };
  return withoutCitationMarks(next, { type: "reasoning", itemId, delta });
}

function withoutCitationMarks(
  state: TurnProgress,
  event: Extract<TurnEvent, { type: "text" | "reasoning" }>,
): Transition {
  if (!state.heldText && !mayHaveCitation(event.delta)) return [state, [event]];
  const { itemId } = event;
  const [delta, text] = splitAtOpenCitation(heldTextOf(state, itemId) + event.delta);
  return [
    { ...state, heldText: text ? { itemId, text } : undefined },
    delta ? [{ ...event, delta }] : [],
  ];
}

function heldTextOf({ heldText }: TurnProgress, itemId: string): string {
  return heldText?.itemId === itemId ? heldText.text : "";
}

function messageCompleted(state: TurnProgress, item: Message): Transition {
  const itemId = item.id;
  const text = withoutCitations(item.text);
  const next = { ...state, messages: withEntry(state.messages, itemId, undefined) };
  if (!text.trim() && !item.questions?.length) return [next, []];
  const phase = phaseOf(item);
  const questions = item.questions?.map(({ title, options }) => ({
    title,
    options: options ?? [],
  }));
  // Some providers send no deltas. A reader of `text` events still gets every message.
  const streamed = state.messages.get(itemId)?.streamed;
  const delta = streamed ? withoutCitations(heldTextOf(state, itemId)) : text;
  const events: TurnEvent[] = delta ? [{ type: "text", itemId, phase, delta }] : [];
  events.push({ type: "message", itemId, phase, text, ...(questions && { questions }) });
  const answer = { itemId, text, final: item.phase === "final_answer" };
  return [phase === "answer" ? { ...next, ...withAnswer(next, answer) } : next, events];
}

function phaseOf({ phase, delivery }: Message): MessagePhase {
  if (delivery === "async") return "async";
  return !phase || phase === "final_answer" ? "answer" : "commentary";
}

function triggerOf({ kind }: TurnProgress): "manual" | "auto" {
  return kind === "compaction" ? "manual" : "auto";
}
