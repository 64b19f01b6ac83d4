// The gateway's `tools.web.search`, as rules for Codex's own search and for the gateway's web tools.
import type { WebSearch } from "@codex-harness/harness";
import type { Attempt } from "./sdk.ts";

export interface SearchRules {
  /** The settings of Codex's own search. Without them, Codex may not search. */
  codex: WebSearch | undefined;
  /** Whether the model has the gateway's `web_search`. */
  gatewaySearch: boolean;
  /** If set, the only hosts that the gateway's `web_fetch` may reach. */
  fetchHosts: string[] | undefined;
}

/** These leave the search to the model's provider. `codex` is the official plugin's name for that. */
const CODEX_PROVIDERS = new Set(["", "auto", "openai", "codex"]);

export function searchRulesOf({
  config,
  toolOverrides,
}: {
  [Key in "config" | "toolOverrides"]?: Attempt[Key] | undefined;
}): SearchRules {
  const { enabled, provider = "", openaiCodex = {} } = config?.tools?.web?.search ?? {};
  const { mode, contextSize, userLocation: location } = openaiCodex;
  const searches = enabled !== false && toolOverrides?.webSearch !== false;
  if (openaiCodex.enabled === false || !CODEX_PROVIDERS.has(provider.trim().toLowerCase()))
    return { codex: undefined, gatewaySearch: searches, fetchHosts: undefined };
  // The gateway reads a list with no domain in it as no list.
  const listed = (openaiCodex.allowedDomains ?? []).flatMap((domain) => domain.trim() || []);
  const allowedDomains = listed.length > 0 ? listed : undefined;
  return {
    codex: searches ? { mode, allowedDomains, contextSize, location } : undefined,
    // The gateway's search cannot keep to a list, so it stays off even when Codex's is off too.
    gatewaySearch: searches && !allowedDomains,
    // A domain in OpenAI's list includes its subdomains, and a host in the gateway's does not.
    fetchHosts: allowedDomains?.flatMap((domain) => [domain, `*.${domain}`]),
  };
}
