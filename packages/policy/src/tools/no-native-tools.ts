import type { Codex, RequestOptions } from "@codex-harness/client";
import { connectorConfig } from "./connectors.ts";
import { pinnedFeatureError, pinnedFeatures } from "./managed-limits.ts";
import { configForList } from "./native-tools.ts";

/**
 * The config that turns off the connectors, and each of Codex's tools that has a switch, for a thread
 * that runs without hooks. It rejects with the kind `policy` if managed requirements keep one on.
 */
export async function configWithoutNativeTools(
  codex: Codex,
  options: RequestOptions & { cwd: string },
): Promise<Record<string, unknown>> {
  const switches = configForList({ allow: [] });
  const [pinned] = await pinnedFeatures(codex, switches, options);
  if (pinned) throw pinnedFeatureError(pinned);
  return { ...switches, ...(await connectorConfig(codex, [], options)) };
}
