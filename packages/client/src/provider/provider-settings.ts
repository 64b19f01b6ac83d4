import type { Config } from "@codex-harness/protocol";
import { TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import type { ProviderLimits } from "./provider-wait.ts";

/** How long a thread waits for its provider, and where we may check that the provider is there. */
export interface ProviderSettings extends ProviderLimits {
  /** Absent if it is not configured, or if Codex may reach it by another way than we would. */
  address: URL | undefined;
  /** The same for ChatGPT's backend. */
  accountAddress: URL | undefined;
}

interface ProviderConfig {
  base_url?: string | null;
  stream_idle_timeout_ms?: number | null;
}

/** `overrides` are the thread's own, by dotted key. */
export function providerSettings(
  { providerTimeouts, remote, env }: Pick<Connection, "providerTimeouts" | "remote" | "env">,
  providerId: string,
  userConfig: Config,
  overrides: Record<string, unknown>,
): ProviderSettings {
  const key = `model_providers.${providerId}`;
  const inTable = (config: Record<string, unknown>): ProviderConfig | undefined =>
    (config.model_providers as Record<string, ProviderConfig> | undefined)?.[providerId];
  const read = <K extends keyof ProviderConfig>(name: K): ProviderConfig[K] | undefined =>
    (overrides[`${key}.${name}`] as ProviderConfig[K]) ??
    (overrides[key] as ProviderConfig | undefined)?.[name] ??
    inTable(overrides)?.[name] ??
    inTable(userConfig)?.[name];
  const { openai_base_url, chatgpt_base_url } = { ...userConfig, ...overrides };
  const direct = (url: unknown): URL | undefined => (remote ? undefined : directAddress(url, env));
  return {
    silenceMs: providerTimeouts.silenceMs ?? read("stream_idle_timeout_ms") ?? TIME.silence,
    unreachableMs: providerTimeouts.unreachableMs ?? TIME.unreachable,
    address: direct(providerId === "openai" ? openai_base_url : read("base_url")),
    accountAddress: direct(chatgpt_base_url ?? "https://chatgpt.com"),
  };
}

function directAddress(text: unknown, env: NodeJS.ProcessEnv): URL | undefined {
  const url = (typeof text === "string" && URL.parse(text)) || undefined;
  const isLoopback = url?.hostname === "127.0.0.1" || url?.hostname === "localhost";
  return isLoopback || !hasProxy(env) ? url : undefined;
}

function hasProxy(env: NodeJS.ProcessEnv): boolean {
  return Object.keys(env).some((name) => /^(https?|all)_proxy$/i.test(name) && env[name]);
}
