import type {
  AgentHarnessAttemptParamsV2,
  AgentMessage,
} from "openclaw/plugin-sdk/agent-harness-runtime";
// @ts-expect-error The gateway's guide sends plugins to this module, but ships it without types.
import * as untypedTranscript from "openclaw/plugin-sdk/session-transcript-runtime";

/** One try at one turn, as the gateway hands it over. */
export type Attempt = AgentHarnessAttemptParamsV2;
export type AssistantMessage = Extract<AgentMessage, { role: "assistant" }>;

/** Adds a message to the chat history. A repeated `idempotencyKey` adds nothing. */
export async function appendToTranscript(
  attempt: Attempt,
  message: AgentMessage,
  idempotencyKey: string,
): Promise<void> {
  await untypedTranscript.appendSessionTranscriptMessageByIdentityStrict({
    ...attempt.sessionTarget,
    config: attempt.config,
    runId: attempt.runId,
    updateMode: "inline",
    message: { ...message, idempotencyKey },
  });
}
