import { type Codex, isLost, type RequestOptions } from "@codex-harness/client";
import { type ModelSummary, PINNED_MODELS } from "@codex-harness/protocol";
import type { Settings } from "../settings/resolve.ts";

export type WithCodex = <T>(work: (codex: Codex) => Promise<T>, signal: AbortSignal) => Promise<T>;

/** The server's models, hidden ones included. If it cannot say in time, the pinned Codex's. */
export async function discoverModels(
  { discovery }: Settings,
  withCodex: WithCodex,
): Promise<readonly ModelSummary[]> {
  if (!discovery.enabled) return PINNED_MODELS;
  const signal = AbortSignal.timeout(discovery.timeoutMs);
  const list = (codex: Codex): Promise<ModelSummary[]> =>
    Array.fromAsync(codex.list("model/list", { includeHidden: true }, { signal }));
  const models = await withCodex(list, signal).catch(() => []);
  return models.length > 0 ? models : PINNED_MODELS;
}

/** Codex gives no tool search to a model that it has no metadata for. It matches names by prefix. */
export function canSearchTools(model: string | undefined, known: readonly ModelSummary[]): boolean {
  return model === undefined || known.some(({ id }) => model.startsWith(id));
}

/**
 * The model for a session that names none, when Codex's config names none either. It stays on the
 * default that it had, `previous`, for as long as the account has that model.
 */
export async function defaultModel(
  codex: Codex,
  previous: string | undefined,
  options: RequestOptions,
): Promise<string | undefined> {
  const models = await Array.fromAsync(
    codex.list("model/list", { includeHidden: true }, options),
  ).catch((error: unknown) => {
    if (isLost(error) || options.signal?.aborted) throw error;
    return [];
  });
  const ids = new Set(models.map(({ id }) => id));
  // When the account's list is late, Codex gives its built-in one, which says nothing of the account.
  const isBuiltIn =
    ids.size === PINNED_MODELS.length && PINNED_MODELS.every(({ id }) => ids.has(id));
  if (previous && (isBuiltIn || ids.has(previous))) return previous;
  return models.find(({ isDefault }) => isDefault)?.id ?? previous;
}
