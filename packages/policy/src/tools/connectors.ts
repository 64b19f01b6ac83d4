// A ChatGPT login brings the apps that its owner has connected, such as their mail.
import type { Codex, RequestOptions } from "@codex-harness/client";

/** The config that leaves a thread only the connectors that `allowed` lists, by id or by name. */
export async function connectorConfig(
  codex: Codex,
  allowed: readonly string[],
  { cwd, signal }: RequestOptions & { cwd?: string | undefined },
): Promise<Record<string, unknown>> {
  const { config } = await codex.request("config/read", { cwd }, { signal });
  const configured = (config.apps ?? {}) as Record<string, { enabled?: boolean } | null>;
  const ids = allowed.length > 0 ? await idsOf(codex, allowed, { signal }) : [];
  // An app that Codex's own config names does not follow the default, so each is spelled out.
  const apps = [...Object.keys(configured), ...ids, "_default"].map((id) => [
    id,
    { enabled: ids.includes(id) && configured[id]?.enabled !== false },
  ]);
  // The first saves connecting at all. The second holds where managed requirements pin the first.
  return { ...(ids.length === 0 && { "features.apps": false }), apps: Object.fromEntries(apps) };
}

async function idsOf(
  codex: Codex,
  allowed: readonly string[],
  options: RequestOptions,
): Promise<string[]> {
  // If the account's apps cannot be listed, only those that are named by id are allowed.
  const { apps } = await codex
    .request("app/installed", { forceRefresh: true }, options)
    .catch(() => ({ apps: [] }));
  const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const names = new Set(allowed.map(plain));
  const named = apps.filter(({ runtimeName }) => runtimeName && names.has(plain(runtimeName)));
  return [...allowed, ...named.map(({ id }) => id)].filter((id) => id !== "_default");
}
