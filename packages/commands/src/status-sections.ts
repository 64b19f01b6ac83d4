// The sections of `status`. Each is also a command of its own, which shows it in full.
import type { Codex } from "@codex-harness/client";
import type { RateLimitWindow } from "@codex-harness/protocol";
import { clip, type Report, localTime, table } from "./command.ts";

/** `brief` is its one line in `status`. */
export type Section = (codex: Codex, cwd: string) => Promise<Report & { brief: string }>;

const countAndNames = (list: string[]): string =>
  list.length === 0 ? "none" : `${list.length}: ${clip(list.join(", "), 100)}`;

export const models: Section = async (codex) => {
  const data = (await Array.fromAsync(codex.list("model/list", {}))).map(
    ({ id, displayName, isDefault, inputModalities, supportedReasoningEfforts }) => ({
      id,
      displayName,
      isDefault,
      inputModalities,
      efforts: supportedReasoningEfforts.map(({ reasoningEffort }) => reasoningEffort),
    }),
  );
  const rows = data.map(({ id, isDefault, inputModalities, efforts }) => [
    id + (isDefault ? " (default)" : ""),
    inputModalities?.join(", "),
    efforts.join(", "),
  ]);
  return { data, text: table(rows, "No models."), brief: countAndNames(data.map(({ id }) => id)) };
};

export const login: Section = async (codex) => {
  const { account, requiresOpenaiAuth } = await codex.request("account/read");
  const loggedOut = requiresOpenaiAuth
    ? 'not logged in; run "codex login"'
    : "none, and the provider needs none";
  const text = !account
    ? loggedOut
    : account.type === "chatgpt"
      ? `ChatGPT ${account.planType}, ${account.email ?? "no email"}`
      : account.type;
  return { data: { account: account ?? null, requiresOpenaiAuth }, text, brief: text };
};

export const rateLimits: Section = async (codex) => {
  const { rateLimits: main, rateLimitsByLimitId } = await codex.request("account/rateLimits/read");
  const describe = ({
    usedPercent,
    windowDurationMins: minutes,
    resetsAt,
  }: RateLimitWindow): string =>
    `${usedPercent}% used${minutes ? ` of ${minutes / 60} h` : ""}${resetsAt ? `, resets ${localTime(resetsAt * 1000)}` : ""}`;
  const windows = ({ primary, secondary }: typeof main): string =>
    [primary, secondary].flatMap((window) => (window ? describe(window) : [])).join("; ") || "none";
  const all = Object.entries(rateLimitsByLimitId ?? { codex: main }).map(
    ([id, limits]) => `${id}: ${windows(limits)}`,
  );
  return {
    data: rateLimitsByLimitId ?? { codex: main },
    text: all.join("; "),
    brief: windows(main),
  };
};

export const mcp: Section = async (codex) => {
  // A server's error can quote its token, which the connection knows only once it has read the config.
  await codex.defaults();
  const data = (await Array.fromAsync(codex.list("mcpServerStatus/list", {}))).map(
    ({ name, authStatus, tools, toolsError }) => ({
      name,
      authStatus,
      tools: Object.keys(tools),
      error: toolsError ? codex.mask(toolsError) : undefined,
    }),
  );
  const rows = data.map(({ name, tools, error }) => [
    name,
    error ? `failed: ${error}` : tools.join(", ") || "no tools",
  ]);
  return {
    data,
    text: table(rows, "No MCP servers."),
    brief: countAndNames(data.map(({ name, error }) => (error ? `${name} (failed)` : name))),
  };
};

export const skills: Section = async (codex, cwd) => {
  const found = (await codex.request("skills/list", { cwds: [cwd] })).data.flatMap(
    (entry) => entry.skills,
  );
  const data = found.map(({ name, description, path, scope, enabled }) => ({
    name,
    description,
    path,
    scope,
    enabled,
  }));
  const rows = data.map(({ name, scope, enabled, description }) => [
    name,
    enabled ? scope : "disabled",
    clip(description, 100),
  ]);
  return {
    data,
    text: table(rows, "No skills."),
    brief: countAndNames(data.map(({ name }) => name)),
  };
};
