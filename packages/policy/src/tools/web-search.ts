// Codex reads the same settings in both tool styles. A plain model's request carries them in its
// `web_search` tool, and in code mode they go with each request that `web.run` makes.

export interface WebSearch {
  /**
   * `cached` searches the provider's index alone, and `live` fetches pages too. With no sandbox,
   * Codex takes `cached` to mean `live`.
   */
  mode?: "cached" | "live" | undefined;
  /** If set, the only domains that may be searched. An empty list turns the search off. */
  allowedDomains?: readonly string[] | undefined;
  /** How much of what is found the model is given. */
  contextSize?: "low" | "medium" | "high" | undefined;
  /** Roughly where the user is. `country` is a two-letter code, and `timezone` an IANA name. */
  location?:
    | { [Part in "country" | "region" | "city" | "timezone"]?: string | undefined }
    | undefined;
}

export function webSearchConfig(search: WebSearch = {}): Record<string, unknown> {
  const { mode, allowedDomains, contextSize, location } = search;
  // Codex passes an empty list on, and a provider may read that as no filter at all.
  if (allowedDomains?.length === 0) return { web_search: "disabled" };
  return {
    ...(mode && { web_search: mode }),
    ...(allowedDomains && { "tools.web_search.allowed_domains": allowedDomains }),
    ...(contextSize && { "tools.web_search.context_size": contextSize }),
    ...(location && { "tools.web_search.location": location }),
  };
}
