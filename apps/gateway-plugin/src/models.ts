import type { Harness } from "@codex-harness/harness";
import { type ModelSummary, PINNED_MODELS } from "@codex-harness/protocol";
import type { AgentHarnessV2 } from "openclaw/plugin-sdk/agent-harness";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { type GatewayAgent, hostOfAgent } from "./outside-turn.ts";
import { harnessInUse } from "./shared-harness.ts";

type LoadCatalog = NonNullable<AgentHarnessV2["loadModelCatalog"]>;
type Rows = Awaited<ReturnType<LoadCatalog>>;

/** An account's models seldom change. After this, the next caller sets off a new look. */
const FRESH_MS = 10 * 60_000;

/**
 * A harness that only lists. If the one that runs turns had the list, OpenClaw 2026.9.6 would load
 * and publish its whole catalogue again before every turn.
 */
export function modelLister(api: OpenClawPluginApi): AgentHarnessV2 {
  return {
    id: "codex-models",
    label: "Codex's models",
    supports: () => ({ supported: false }),
    runAttempt: () =>
      Promise.reject(new Error('Choose the runtime "codex". This one only lists models.')),
    loadModelCatalog: modelCatalog(api),
  };
}

/** Only an agent's first caller waits for Codex. */
function modelCatalog(api: OpenClawPluginApi): LoadCatalog {
  const known = new Map<string, { rows: Promise<Rows>; at: number }>();

  // With the credential and home of the agent's turns, so that one app-server serves both.
  const discover = async (harness: Harness, agent: GatewayAgent): Promise<Rows> =>
    rowsOf(await harness.models(await hostOfAgent(api, agent)));

  return async (agent) => {
    const harness = harnessInUse();
    if (!harness) return rowsOf(PINNED_MODELS.filter(({ hidden }) => !hidden));
    const last = known.get(agent.agentId);
    if (last && Date.now() - last.at < FRESH_MS) return last.rows;
    const rows = discover(harness, agent);
    const entry = { rows: last?.rows ?? rows, at: Date.now() };
    known.set(agent.agentId, entry);
    rows.then(
      () => (entry.rows = rows),
      () => known.delete(agent.agentId),
    );
    return entry.rows;
  };
}

// No `nativeRuntime`: the gateway withholds its base URL and context engine from a model so marked.
function rowsOf(models: readonly ModelSummary[]): Rows {
  return models.map(({ id, displayName, inputModalities }) => ({
    provider: "openai",
    id,
    name: displayName,
    reasoning: true,
    input: inputModalities?.includes("image") ? ["text", "image"] : ["text"],
  }));
}
