export interface WebSearch {
  /** `cached` searches the provider's index alone, and `live` fetches pages too. */
  mode?: "cached" | "live" | undefined;
  /** If set, the only domains that may be searched. */
  allowedDomains?: readonly string[] | undefined;
}

export function webSearchConfig({ mode, allowedDomains }: WebSearch = {}): Record<string, unknown> {
  return {
    ...(mode && { web_search: mode }),
    ...(allowedDomains && { "tools.web_search.allowed_domains": allowedDomains }),
  };
}
