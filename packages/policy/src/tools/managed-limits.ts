// An organisation's managed requirements outrank a thread's config. Codex then keeps a tool that the
// config took away, and does not say so.
import { type Codex, CodexError, type RequestOptions } from "@codex-harness/client";

/** The features that we turn off to enforce a limit, and what each would let the model do. */
const LIMITING_FEATURES: Record<string, string> = {
  shell_tool: "run commands",
  view_image: "view images",
  image_generation: "generate images",
  multi_agent_v2: "start sub-agents",
  unified_exec_tty: "type into a terminal, where no policy sees it",
};

/** The features that `config` turns off as a limit, and that managed requirements keep on. */
export async function pinnedFeatures(
  codex: Codex,
  config: Record<string, unknown>,
  options: RequestOptions,
): Promise<string[]> {
  const limited = Object.keys(LIMITING_FEATURES).filter(
    (name) => config[`features.${name}`] === false,
  );
  const search = config.web_search;
  const limitsSearch = typeof search === "string" && search !== "disabled" && search !== "live";
  if (limited.length === 0 && !limitsSearch) return [];
  const { requirements } = await codex.request("configRequirements/read", {}, options);
  const modes: unknown[] | null | undefined = requirements?.allowedWebSearchModes;
  if (limitsSearch && modes && !modes.includes(search))
    throw new CodexError(
      "policy",
      `Codex's managed requirements do not allow "${search}" web search, and it would search more widely. Turn web search off, or ask the administrator.`,
    );
  return limited.filter((name) => requirements?.featureRequirements?.[name] === true);
}

export function pinnedFeatureError(feature: string): CodexError {
  return new CodexError(
    "policy",
    `Codex's managed requirements keep features.${feature} on, so the model could ${LIMITING_FEATURES[feature]}. This turn's limits forbid that. Ask the administrator to remove the requirement.`,
  );
}
