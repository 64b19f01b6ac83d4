import { mkdirSync } from "node:fs";
import { CodexError, type ConnectOptions } from "@codex-harness/client";
import type { Host } from "./host.ts";
import type { Shared } from "./shared.ts";

/** Which app-server serves this host. Equal options share one. */
export function connectOptions(
  shared: Shared,
  { credential, agentHome, ephemeral }: Host,
): ConnectOptions {
  const { trajectories, capture }: Partial<Shared> = ephemeral ? {} : shared;
  const { url, authToken, headers, command, args, requestTimeoutMs, clearEnv, homeScope } =
    shared.settings.appServer;
  const { provider } = shared.settings;
  const common = { requestTimeoutMs, provider, credential, tap: trajectories?.tap() };
  if (url) return { url, authToken, headers, ...common };
  if (homeScope === "agent" && !agentHome) {
    throw new CodexError(
      "invalid",
      'appServer.homeScope is "agent", but the host gave no agentHome.',
    );
  }
  const env = {
    ...Object.fromEntries(clearEnv.map((name) => [name, undefined])),
    ...directRelay(shared.settings.nativeHookRelay),
    ...(homeScope === "agent" && { CODEX_HOME: agentHome }),
  };
  // Codex refuses a home that does not exist.
  if (env.CODEX_HOME) mkdirSync(env.CODEX_HOME, { recursive: true, mode: 0o700 });
  return { command, args, env: { ...env, ...capture?.env }, ...common };
}

/** The client exempts the usual loopback from any proxy. A relay that is elsewhere must be exempt too. */
function directRelay({ url, listen }: Shared["settings"]["nativeHookRelay"]): {
  NO_PROXY?: string;
} {
  const host = URL.parse(url ?? `http://${listen ?? ""}`)?.hostname.replace(/^\[|\]$/g, "");
  return host ? { NO_PROXY: [process.env.NO_PROXY, host].filter(Boolean).join() } : {};
}

/** The server whose threads are supervised. It uses its home's own login, never the host's credential. */
export function supervisionOptions(shared: Shared, { agentHome }: Host): ConnectOptions {
  const { settings } = shared;
  const { homeScope } = settings.supervision;
  return connectOptions(
    { ...shared, settings: { ...settings, appServer: { ...settings.appServer, homeScope } } },
    { agentHome },
  );
}
