// The parts of the gateway's SDK that ship without types, typed as far as we use them.
import {
  type AgentHarnessAttemptParamsV2,
  type AgentHarnessAttemptResult,
  type AgentMessage,
  runAgentHarnessBeforeMessageWriteHook,
} from "openclaw/plugin-sdk/agent-harness-runtime";
// @ts-expect-error The gateway's guide sends plugins to this module, but ships it without types.
import * as untypedTools from "openclaw/plugin-sdk/agent-harness-tool-runtime";
import { getGlobalHookRunner } from "openclaw/plugin-sdk/plugin-runtime";
// @ts-expect-error Likewise.
import * as untypedTranscript from "openclaw/plugin-sdk/session-transcript-runtime";
import type { Message, RecordDetails } from "./messages.ts";

/** One try at one turn, as the gateway hands it over. */
export type Attempt = AgentHarnessAttemptParamsV2;
export type AttemptResult = Extract<AgentHarnessAttemptResult, { terminal: unknown }>;
export type AssistantMessage = Extract<AgentMessage, { role: "assistant" }>;
/** Where a message is in the history. Only the gateway reads it. */
export type Anchor = object;

/** Which chat history, and on whose behalf. */
export type Chat = {
  [
    Key in
      | "sessionTarget"
      | "config"
      | "agentId"
      | "sessionKey"
      | "runId"
      | "workspaceDir"
      | "prepareAssistantTranscriptMessage"
  ]?: Attempt[Key] | undefined;
};

export interface StoredMessage {
  entryId: string;
  message: Message;
  idempotencyKey?: string;
}

/** The fields that have a value. The SDK's optional fields do not admit `undefined`. */
export function defined<Fields extends object>(
  fields: Fields,
): { [Key in keyof Fields]: Exclude<Fields[Key], undefined> } {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as never;
}

export const spawnOf: (
  result: unknown,
) => NonNullable<AttemptResult["acceptedSessionSpawns"]>[number] | null =
  untypedTools.normalizeAcceptedSessionSpawnResult;

/** The chat history since the last `/new` or `/reset`, oldest first. */
export async function readTranscript({ sessionTarget }: Chat): Promise<StoredMessage[]> {
  if (!sessionTarget) return [];
  const [events, messages]: [{ type?: string }[], (StoredMessage & { seq: number })[]] =
    await Promise.all([
      untypedTranscript.readSessionTranscriptEvents(sessionTarget),
      untypedTranscript.readVisibleSessionTranscriptMessageEntries(sessionTarget),
    ]);
  // The messages go back past a reset. Their `seq` counts the events from 1.
  const resetAt = events.findLastIndex(({ type }) => type === "reset") + 1;
  return messages.filter(({ seq }) => seq > resetAt);
}

/** The messages after a cursor, and the cursor after them. Nothing, if the history has been rewritten since. */
export async function readTranscriptFrom(
  { sessionTarget }: Chat,
  from: string | undefined,
): Promise<{ messages: StoredMessage[]; cursor: string } | undefined> {
  const most = { maxMessages: 10_000, maxBytes: 64 * 2 ** 20 };
  let messages: StoredMessage[] = [];
  for (let cursor = from; ;) {
    const page = await untypedTranscript.readSessionTranscriptVisibleMessageDelta({
      ...sessionTarget,
      ...most,
      cursor,
    });
    if (page.kind !== "page" || page.requiredBytes) return undefined;
    [messages, cursor] = [messages.concat(page.entries), page.cursor];
    if (!page.hasMore) return { messages, cursor: page.cursor };
  }
}

/** Adds a message to the chat history, through the plugins' write hooks. A repeated key adds nothing, and calls none. */
export async function appendToTranscript(
  chat: Chat,
  message: AgentMessage,
  idempotencyKey: string,
  details?: RecordDetails,
): Promise<Anchor | undefined> {
  const { sessionTarget, config, runId } = chat;
  const outcome = await untypedTranscript.appendSessionTranscriptMessageByIdentityStrict({
    ...sessionTarget,
    config,
    runId,
    // Clients have had tool calls as events, and an update costs the gateway as much as the write.
    updateMode: isToolTraffic(message) ? "none" : "inline",
    message: { ...message, idempotencyKey },
    prepareMessageAfterIdempotencyCheck(fresh: AgentMessage) {
      const kept = throughWriteHooks(chat, fresh);
      if (!kept) return undefined;
      // What a hook has taken out of a summary must not come back from another copy.
      const rewritten =
        message.role === "custom" && (kept as typeof message).content !== message.content;
      const codexHarness = rewritten ? { ...details, rewritten } : details;
      // A hook may answer with a new message, which would lack both of these.
      return { ...kept, ...defined({ idempotencyKey, codexHarness }) };
    },
  });
  if (outcome.kind === "rejected")
    throw new Error(`The gateway refused a write to the history: ${outcome.reason}`);
  return outcome.result?.anchor;
}

function isToolTraffic(message: AgentMessage): boolean {
  return (
    message.role === "toolResult" ||
    (message.role === "assistant" && message.stopReason === "toolUse")
  );
}

function throughWriteHooks(
  { agentId, sessionKey, prepareAssistantTranscriptMessage }: Chat,
  message: AgentMessage,
): AgentMessage | null {
  const who = defined({ agentId, sessionKey });
  const call = message.role === "toolResult" && {
    toolName: message.toolName,
    toolCallId: message.toolCallId,
  };
  const persisted = call
    ? getGlobalHookRunner()?.runToolResultPersist({ ...call, message }, { ...who, ...call })
    : undefined;
  return runAgentHarnessBeforeMessageWriteHook({
    ...who,
    ...defined({ prepareAssistantTranscriptMessage }),
    message: persisted?.message ?? message,
  });
}
