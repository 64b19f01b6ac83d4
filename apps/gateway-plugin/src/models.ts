import type { Harness } from "@codex-harness/harness";
import type { AgentHarnessV2 } from "openclaw/plugin-sdk/agent-harness";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { type GatewayAgent, hostOfAgent } from "./outside-turn.ts";

type LoadCatalog = NonNullable<AgentHarnessV2["loadModelCatalog"]>;
type Rows = Awaited<ReturnType<LoadCatalog>>;

/** An account's models seldom change. After this, the next caller sets off a new look. */
const FRESH_MS = 10 * 60_000;

/** The gateway asks during turns too, so only an agent's first caller waits for Codex. */
export function modelCatalog(api: OpenClawPluginApi, getHarness: () => Harness): LoadCatalog {
  const known = new Map<string, { rows: Promise<Rows>; at: number }>();

  async function discover(agent: GatewayAgent): Promise<Rows> {
    // With the credential and home of the agent's turns, so that one app-server serves both.
    const models = await getHarness().models(await hostOfAgent(api, agent));
    // No `nativeRuntime`: the gateway withholds its key and base URL from a model so marked.
    return models.map(({ id, displayName, inputModalities }) => ({
      provider: "openai",
      id,
      name: displayName,
      reasoning: true,
      input: inputModalities?.includes("image") ? ["text", "image"] : ["text"],
    }));
  }

  return (agent) => {
    const last = known.get(agent.agentId);
    if (last && Date.now() - last.at < FRESH_MS) return last.rows;
    const rows = discover(agent);
    const entry = { rows: last?.rows ?? rows, at: Date.now() };
    known.set(agent.agentId, entry);
    rows.then(
      () => (entry.rows = rows),
      () => known.delete(agent.agentId),
    );
    return entry.rows;
  };
}
