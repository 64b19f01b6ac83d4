// The config and sandbox that a thread is given, on top of the user's own Codex config.
import { directOnlyNamespaces } from "@codex-harness/host-tools";
import type { Config, SandboxMode, SandboxPolicy } from "@codex-harness/protocol";
import type { Connection } from "../connection/connection.ts";
import type { ThreadOptions } from "./options.ts";
import { shellEnvironment } from "./shell-environment.ts";

type Overrides = Record<string, unknown>;

/** What the user's config, under a thread's overrides, says of the settings that turns carry. */
export interface ConfiguredSettings {
  sandbox: SandboxMode | undefined;
  /** The name of a permission profile. */
  profile: string | undefined;
  /** The profiles that exist only in the thread's overrides. */
  threadOnlyProfiles: string[];
  effort: string | undefined;
  /** A turn's policy replaces the configured one whole, so each repeats the configured details. */
  policies: Record<SandboxMode, SandboxPolicy>;
}

/** The tables that we override or read single keys of. */
const SHARED_TABLE =
  /^(features(\.code_mode)?|mcp_servers|sandbox_workspace_write|shell_environment_policy(\.set)?)$/;

export function threadConfig(
  { login, env, remote, secrets }: Pick<Connection, "login" | "env" | "remote" | "secrets">,
  { tools = [], passEnv = [], config = {} }: ThreadOptions,
  userConfig: Config,
): Overrides {
  const direct = directOnlyNamespaces(tools);
  const overrides = flatten(config);
  return {
    // A goal starts turns by itself, which nobody would be reading.
    "features.goals": false,
    // Otherwise a closed thread keeps its writer lock, and its MCP servers, for another minute.
    // With no delay at all, a dropped socket would unload a thread whose turn is just starting.
    thread_unload_delay_secs: remote ? 1 : 0,
    // Otherwise a turn starts without the tools of an MCP server that is still within its start-up limit.
    mcp_optional_startup_grace_ms: userConfig.mcp_optional_startup_grace_ms ?? 0,
    ...(direct.length > 0 && { "features.code_mode.direct_only_tool_namespaces": direct }),
    ...login.threadConfig,
    ...overrides,
    ...shellEnvironment(
      { env, remote, secrets },
      passEnv,
      reader(userConfig, overrides),
      overrides,
    ),
  };
}

export function configuredSettings(userConfig: Config, overrides: Overrides): ConfiguredSettings {
  const read = reader(userConfig, overrides);
  const profile = read<string>("default_permissions");
  return {
    profile,
    sandbox: profile ? undefined : read("sandbox_mode"),
    threadOnlyProfiles: Object.keys(overrides).flatMap(
      (key) => /^permissions\.([^.]+)$/.exec(key)?.[1] ?? [],
    ),
    effort: read("model_reasoning_effort"),
    policies: {
      "read-only": { type: "readOnly" },
      "danger-full-access": { type: "dangerFullAccess" },
      "workspace-write": {
        type: "workspaceWrite",
        writableRoots: read("sandbox_workspace_write.writable_roots") ?? [],
        networkAccess: read("sandbox_workspace_write.network_access") ?? false,
        excludeSlashTmp: read("sandbox_workspace_write.exclude_slash_tmp") ?? false,
        excludeTmpdirEnvVar: read("sandbox_workspace_write.exclude_tmpdir_env_var") ?? false,
      },
    },
  };
}

function reader(userConfig: Config, overrides: Overrides): <T>(dottedKey: string) => T | undefined {
  const user = flatten(userConfig);
  return <T>(key: string) => (overrides[key] ?? user[key] ?? undefined) as T | undefined;
}

// Codex applies overrides in no fixed order, so a whole table would sometimes erase our keys in it.
function flatten(config: object, prefix: string = ""): Overrides {
  return Object.fromEntries(
    Object.entries(config).flatMap(([key, value]) =>
      value && typeof value === "object" && SHARED_TABLE.test(prefix + key)
        ? Object.entries(flatten(value, `${prefix}${key}.`))
        : [[prefix + key, value]],
    ),
  );
}
