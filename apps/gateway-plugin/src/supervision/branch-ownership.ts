// The gateway asks synchronously who chooses a chat's model, and the sessions' store is async. So a
// branch is known by its chat's key, and the model to show for it is kept in memory.
import type { Harness } from "@codex-harness/harness";
import type { AgentHarnessV2 } from "openclaw/plugin-sdk/agent-harness";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { isBranchKey } from "../branch-key.ts";
import { sessionName } from "../session-name.ts";
import { branchModels } from "../shared-harness.ts";

/** Tells the gateway to choose no model, credential or fallback for a branch. */
export const branchOwnership: NonNullable<AgentHarnessV2["resolveSessionRuntimeOwnership"]> = (
  session,
) => {
  session.assertCurrent();
  if (!isBranchKey(session.sessionKey)) return undefined;
  const modelRef = branchModels().get(sessionName(session));
  return { model: "native", auth: "native", ...(modelRef && { modelRef }) };
};

/** Call it at the start, and after a branch's turn, since the first turn pins the model. It never rejects. */
export async function loadBranchModels(
  api: OpenClawPluginApi,
  harness: () => Harness | undefined,
): Promise<void> {
  try {
    const branches = (await harness()?.supervision.branches()) ?? [];
    for (const { session, model, modelProvider } of branches)
      if (model && modelProvider) branchModels().set(session, { provider: modelProvider, model });
  } catch (error) {
    api.logger.warn(`The branches' models could not be read: ${String(error)}`);
  }
}
