// The config and sandbox that a thread is given, on top of the user's own Codex config.
import type { Config, SandboxMode, SandboxPolicy } from "@codex-harness/protocol";
import type { Connection } from "../connection/connection.ts";
import { SECRET_WORDS } from "../secrets.ts";
import { directOnlyNamespaces } from "../tools.ts";
import type { ThreadOptions } from "./options.ts";

export function threadConfig(
  { login, env }: Pick<Connection, "login" | "env">,
  { tools = [], passEnv = [], config }: ThreadOptions,
  userConfig: Config,
): Record<string, unknown> {
  const direct = directOnlyNamespaces(tools);
  const passed = passEnv.filter((name) => env[name] !== undefined);
  return {
    // A goal starts turns by itself, which nobody would be reading.
    "features.goals": false,
    // Otherwise a closed thread keeps its writer lock, and its MCP servers, for another minute.
    thread_unload_delay_secs: 0,
    ...(direct.length > 0 && { "features.code_mode.direct_only_tool_namespaces": direct }),
    ...hideSecrets(userConfig),
    ...Object.fromEntries(
      passed.map((name) => [`shell_environment_policy.set.${name}`, env[name]]),
    ),
    ...login.threadConfig,
    ...config,
  };
}

// Codex has two spellings of this policy. An override in the other one would erase the user's.
function hideSecrets(userConfig: Config): Record<string, unknown> {
  const policy = userConfig.shell_environment_policy as
    | { filters?: object; exclude?: string[] }
    | undefined;
  const patterns = SECRET_WORDS.map((word) => `*${word}*`);
  return policy?.filters
    ? {
        "shell_environment_policy.filters": Object.fromEntries(
          patterns.map((pattern) => [pattern, "exclude"]),
        ),
      }
    : { "shell_environment_policy.exclude": [...(policy?.exclude ?? []), ...patterns] };
}

/** A turn's policy replaces the configured one whole, so it must repeat the configured details. */
export function sandboxPolicies(
  userConfig: Config,
  overrides: Record<string, unknown> = {},
): Record<SandboxMode, SandboxPolicy> {
  const table = "sandbox_workspace_write";
  const configured: Record<string, unknown> = {
    ...userConfig[table],
    ...(overrides[table] as object),
  };
  const read = <T>(key: string, unset: T): T =>
    (overrides[`${table}.${key}`] ?? configured[key] ?? unset) as T;
  return {
    "read-only": { type: "readOnly" },
    "danger-full-access": { type: "dangerFullAccess" },
    "workspace-write": {
      type: "workspaceWrite",
      writableRoots: read("writable_roots", []),
      networkAccess: read("network_access", false),
      excludeSlashTmp: read("exclude_slash_tmp", false),
      excludeTmpdirEnvVar: read("exclude_tmpdir_env_var", false),
    },
  };
}
