import { paginate } from "../rpc/paging.ts";
import type { Request } from "../rpc/requests.ts";
import { isLost } from "../errors.ts";

/** The efforts of one model. Codex sends any other as it is, and the provider refuses it. */
export interface ModelEfforts {
  supported: string[];
  byDefault: string;
}

const LEAST_FIRST = ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra"];

/** A model that Codex does not list has no known efforts. */
export async function effortsOf(request: Request, model: string): Promise<ModelEfforts> {
  try {
    for await (const row of paginate(request, "model/list", { includeHidden: true })) {
      if (row.model !== model) continue;
      return {
        supported: row.supportedReasoningEfforts.map(({ reasoningEffort }) => reasoningEffort),
        byDefault: row.defaultReasoningEffort,
      };
    }
  } catch (error) {
    if (isLost(error)) throw error;
  }
  return { supported: [], byDefault: "medium" };
}

/** Of two that are equally near, the lesser. An effort that we cannot rank is left as it is. */
export function nearestEffort(wanted: string, supported: string[]): string {
  const rank = LEAST_FIRST.indexOf(wanted);
  if (rank < 0) return wanted;
  const distance = (effort: string): number => Math.abs(LEAST_FIRST.indexOf(effort) - rank);
  const ranked = LEAST_FIRST.filter((effort) => supported.includes(effort));
  return ranked.toSorted((a, b) => distance(a) - distance(b))[0] ?? wanted;
}
