import * as sdk from "openclaw/plugin-sdk/agent-harness-runtime";
import { type Attempt, type AttemptResult, defined, spawnOf } from "./sdk.ts";

interface Call {
  toolCallId: string;
  toolName: string;
  args: Record<string, unknown>;
  result: sdk.OpenClawAgentToolResult;
  isError: boolean;
}

type Lists =
  | "messagingToolSentTexts"
  | "messagingToolSentMediaUrls"
  | "messagingToolSentTargets"
  | "messagingToolSourceReplyPayloads"
  | "toolMediaUrls"
  | "acceptedSessionSpawns";
export type Effects = Partial<AttemptResult> &
  Required<Pick<AttemptResult, Lists | "didSendViaMessagingTool">>;

/** The arguments by which the message tool takes a file. */
const MEDIA_FIELDS = ["media", "mediaUrl", "mediaUrls", "path", "filePath", "fileUrl"];

function strings(...values: unknown[]): string[] {
  return values.flat().filter((value) => typeof value === "string");
}

/** What a turn's tools did that the gateway must know of, so that it delivers everything once. */
export class ToolEffects {
  readonly #attempt: Attempt;
  readonly facts: Effects = {
    didSendViaMessagingTool: false,
    messagingToolSentTexts: [],
    messagingToolSentMediaUrls: [],
    messagingToolSentTargets: [],
    messagingToolSourceReplyPayloads: [],
    toolMediaUrls: [],
    acceptedSessionSpawns: [],
  };

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  /** The model has handed over to a sub-agent session, and the turn is to end. */
  yielded(yieldAcknowledgment: string | undefined): void {
    Object.assign(this.facts, defined({ yieldDetected: true, yieldAcknowledgment }));
  }

  /** A file that Codex itself generated. */
  generated(path: string): void {
    this.facts.toolMediaUrls.push(path);
    (this.facts.hostOwnedToolMediaUrls ??= []).push(path);
  }

  /** Deliveries are read from the tool's own result. `shown` is that after middleware, which may remove media. */
  note(call: Call, shown: sdk.OpenClawAgentToolResult): void {
    const { toolCallId, toolName, args, result, isError } = call;
    const { facts } = this;
    const failure = isError && { failure: defined({ error: sdk.extractToolErrorMessage(result) }) };
    const { lastToolError } =
      this.#attempt.observeToolTerminal?.({
        toolCallId,
        toolName,
        result,
        arguments: args,
        executionStarted: !sdk.consumePreExecutionBlockedToolCall(toolCallId, this.#attempt.runId),
        outcome: isError ? "failure" : "success",
        ...failure,
      }) ?? {};
    Object.assign(facts, { lastToolError });
    this.#attempt.onAgentToolResult?.({ toolName, result: sdk.sanitizeToolResult(shown), isError });
    if (sdk.isMessagingTool(toolName)) return this.#noteDelivery(call);
    if (isError) return;
    if (toolName === sdk.HEARTBEAT_RESPONSE_TOOL_NAME)
      Object.assign(facts, {
        heartbeatToolResponse: sdk.normalizeHeartbeatToolResponse(result.details),
      });
    if (toolName === "sessions_spawn")
      facts.acceptedSessionSpawns.push(...[spawnOf(result) ?? []].flat());
    // Without this, the gateway tells the user that a promised reminder was not scheduled.
    if (/^(cron|automations)$/.test(toolName) && args.action === "add")
      facts.successfulCronAdds = (facts.successfulCronAdds ?? 0) + 1;
    const media = sdk.extractToolResultMediaArtifact(shown);
    facts.toolMediaUrls.push(
      ...sdk.filterToolResultMediaUrls(toolName, media?.mediaUrls ?? [], result),
    );
    if (media?.audioAsVoice) facts.toolAudioAsVoice = true;
  }

  #noteDelivery(call: Call): void {
    const { toolName, args, result } = call;
    const { facts } = this;
    const { config, currentChannelId, currentMessagingTarget, sourceReplyDeliveryMode } =
      this.#attempt;
    const fact = sdk.readEmbeddedMessageDeliveryFact(
      (result.details as { messageDelivery?: unknown } | undefined)?.messageDelivery,
    );
    const delivered = fact ? fact.status === "settled" : sdk.isDeliveredMessagingToolResult(call);
    if (!delivered) return;
    facts.didSendViaMessagingTool = true;
    if (fact?.sourceReplyDelivered) facts.sourceReplyDelivered = true;
    if (
      sdk.isDeliveredMessageToolOnlySourceReplyResult({
        ...call,
        ...defined({ sourceReplyDeliveryMode }),
      })
    )
      facts.didDeliverSourceReplyViaMessageTool = true;
    const payload = sdk.extractMessagingToolSourceReplyPayload(result);
    if (payload) return void facts.messagingToolSourceReplyPayloads.push(payload);
    const target = sdk.extractMessagingToolSend(
      toolName,
      args,
      defined({ config, currentChannelId, currentMessagingTarget }),
    );
    const [text] = strings(args.message, args.text, args.caption);
    const mediaUrls = [args, ...[args.attachments ?? []].flat()].flatMap((each) =>
      strings(...MEDIA_FIELDS.map((field) => (each as typeof args | null)?.[field])),
    );
    if (text) facts.messagingToolSentTexts.push(text);
    facts.messagingToolSentMediaUrls.push(...mediaUrls);
    if (target)
      facts.messagingToolSentTargets.push({
        ...sdk.extractMessagingToolSendResult(target, result),
        ...defined({ text }),
        mediaUrls,
      });
  }
}
