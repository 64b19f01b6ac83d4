import { hash } from "node:crypto";
import type { ContextEngine } from "@codex-harness/harness";
import * as sdk from "openclaw/plugin-sdk/agent-harness-runtime";
import { recordsOf } from "./messages.ts";
import { type Attempt, defined } from "./sdk.ts";

/** The gateway's engine, if it has one. The gateway itself gives it each turn afterwards. */
export function contextEngineOf(
  attempt: Attempt,
  messages: sdk.AgentMessage[],
  toolNames: string[],
): ContextEngine | undefined {
  const {
    contextEngine,
    sessionId,
    sessionKey,
    sessionTarget,
    sessionFile,
    modelId,
    config,
    agentId,
  } = attempt;
  if (!sdk.isActiveHarnessContextEngine(contextEngine)) return undefined;
  const common = {
    ...defined({ contextEngine, sessionId, sessionKey, modelId }),
    contextEngineHostSupport: sdk.CODEX_APP_SERVER_CONTEXT_ENGINE_HOST,
  };
  return {
    async assemble({ prompt }) {
      await sdk.bootstrapHarnessContextEngine({
        ...common,
        ...defined({ sessionTarget, sessionFile, config }),
        hadSessionFile: messages.length > 0,
        warn: (message) => sdk.embeddedAgentLog.warn(message),
      });
      const given = new Set(messages.map((message) => JSON.stringify(message)));
      const assembled = await sdk.assembleHarnessContextEngine({
        ...common,
        ...defined({ agentId, tokenBudget: attempt.contextTokenBudget }),
        messages: [...messages],
        prompt,
        availableTools: new Set(toolNames),
      });
      if (!assembled) return undefined;
      // A new thread is paid for uncached, so it takes an epoch or new text to cause one.
      const added = assembled.messages
        .map((message) => JSON.stringify(message))
        .filter((json) => !given.has(json));
      const epoch =
        assembled.contextProjection?.epoch ??
        (added.length > 0 ? hash("sha256", added.join()) : undefined);
      const records = recordsOf(assembled.messages).flatMap((record, index) =>
        record ? { ...record, id: String(index) } : [],
      );
      return {
        instructions: assembled.systemPromptAddition,
        projection: epoch === undefined ? undefined : { epoch, records },
      };
    },
  };
}
