import { type Codex, isLost, type RequestOptions } from "@codex-harness/client";
import { PINNED_MODELS } from "@codex-harness/protocol";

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
