import type { Turn } from "@codex-harness/client";
import {
  claimPendingAgentQuestionAnswer,
  clearActiveEmbeddedRun,
  setActiveEmbeddedRun,
} from "openclaw/plugin-sdk/agent-harness-runtime";
import { type Attempt, defined } from "./sdk.ts";

type Handle = Parameters<typeof setActiveEmbeddedRun>[1];

/** Until disposed, the gateway can steer and stop this turn. Its own queue settings decide when it steers. */
export function registerActiveRun(attempt: Attempt, turn: Turn): Disposable {
  const { runId, sessionId, sessionKey, sessionFile, agentId, replyOperation } = attempt;
  const { toolAuthorityFingerprint, sourceReplyDeliveryMode, taskSuggestionDeliveryMode } = attempt;
  let running = true;
  void turn.result.then(() => (running = false));

  // A rejection makes the gateway run the message as the next turn.
  async function queueMessage(
    text: string,
    options: Parameters<Handle["queueMessage"]>[1] = {},
    assertCurrent?: () => void,
  ): Promise<void> {
    const {
      images = [],
      userTurnTranscriptRecorder: sourceRecorder,
      isInboundUserMessage,
    } = options;
    assertCurrent?.();
    const answers =
      isInboundUserMessage &&
      (await claimPendingAgentQuestionAnswer(defined({ sessionKey, text, sourceRecorder })));
    if (!answers) {
      assertCurrent?.();
      const { delivered } = await turn.steer([text, ...images]);
      if (!(await delivered)) throw new Error("The turn ended before it read the message.");
    }
    options.onQueueAccepted?.(true);
    await sourceRecorder?.persistApproved();
  }

  const stop = (): void => void turn.interrupt();
  const handle = {
    kind: "embedded",
    ...defined({
      runId,
      toolAuthorityFingerprint,
      sourceReplyDeliveryMode,
      taskSuggestionDeliveryMode,
    }),
    // Otherwise the gateway aborts any turn that is quiet for six minutes, as in a long command or approval.
    ownsLiveness: () => true,
    abort: stop,
    cancel: stop,
    isCompacting: () => false,
    isStreaming: () => running,
    supportsTranscriptCommitWait: true,
    supportsQueueMessageImages: true,
    queueMessage,
    messageInjectionV2: { version: 2, isAvailable: () => running, queueMessage },
  } satisfies Handle;
  using registration = new DisposableStack();
  setActiveEmbeddedRun(sessionId, handle, sessionKey, sessionFile, agentId);
  registration.defer(() => clearActiveEmbeddedRun(sessionId, handle, sessionKey, sessionFile));
  replyOperation?.attachBackend(handle);
  registration.defer(() => replyOperation?.detachBackend(handle));
  return registration.move();
}
