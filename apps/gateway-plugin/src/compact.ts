import { messageOf } from "@codex-harness/client";
import type { AgentHarnessV2 } from "openclaw/plugin-sdk/agent-harness";
import type { OpenClawConfig, OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { findSession, outsideTurn } from "./outside-turn.ts";
import { sharedHarness } from "./shared-harness.ts";

type Compact = NonNullable<AgentHarnessV2["compact"]>;

/** OpenClaw 2026.9.6 fails the waiting turn unless the reason has the words "below threshold". */
const LEFT_TO_CODEX = "Codex compacts by itself, and counts this thread as below threshold.";

/** Serves `/compact` and `sessions.compact`. The gateway's own triggers are declined. */
export async function compact(
  api: OpenClawPluginApi,
  params: Parameters<Compact>[0],
): ReturnType<Compact> {
  if (params.trigger !== "manual") return { ok: true, compacted: false, reason: LEFT_TO_CODEX };
  try {
    const config = params.config ?? (api.runtime.config.current() as OpenClawConfig);
    const { host, request } = await outsideTurn(api, findSession(api, config, params));
    const { tokensBefore, tokensAfter } = await sharedHarness(api).compact(
      { ...request, signal: params.abortSignal },
      host,
    );
    const result = {
      tokensBefore: tokensBefore ?? params.currentTokenCount ?? 0,
      ...(tokensAfter !== undefined && { tokensAfter }),
    };
    return { ok: true, compacted: true, result };
  } catch (error) {
    return { ok: false, compacted: false, reason: messageOf(error) };
  }
}
