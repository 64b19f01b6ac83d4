import type { AgentHarnessV2 } from "openclaw/plugin-sdk/agent-harness";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { sessionName } from "./session-name.ts";
import { sharedHarness } from "./shared-harness.ts";

/**
 * For `withSessionDeletion` and `withSessionContextReset`. After either, the thread holds what the
 * session no longer does, so the binding goes.
 */
export function droppingBinding(
  api: OpenClawPluginApi,
): NonNullable<AgentHarnessV2["withSessionContextReset"]> {
  return async (session, run) => {
    let committed = false;
    try {
      // These two run inside the gateway's transaction, where the session's lock cannot be awaited.
      return await run({
        commit: () => void (committed = true),
        rollback: () => void (committed = false),
      });
    } finally {
      if (committed) await sharedHarness(api).reset({ session: sessionName(session) });
    }
  };
}
