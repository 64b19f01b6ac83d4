import { hash } from "node:crypto";
import { CodexError } from "@codex-harness/client";
import { type Mode, type NamedSettings, PRESETS, type SandboxPolicy } from "@codex-harness/sandbox";
import { parseArgsStringToArgv } from "string-argv";
import { parseOrRefuse } from "./parse.ts";
import { settingsSchema, type WrittenSettings } from "./schema.ts";

type AppServer = WrittenSettings["appServer"];

/** Settings with every default filled in. */
export interface Settings extends Omit<WrittenSettings, "appServer" | "redact" | "supervision"> {
  appServer: Omit<AppServer, "transport" | "args" | "mode" | "homeScope" | keyof SandboxPolicy> & {
    args: string[] | undefined;
    homeScope: "agent" | "user";
  };
  supervision: Pick<WrittenSettings["supervision"], "remotes"> & {
    enabled: boolean;
    /** The user's home, unless `appServer.homeScope` is written. */
    homeScope: "agent" | "user";
    /** A digest of the written settings that say which server it is. */
    server: string;
  };
  policy: SandboxPolicy;
  /** The rest of `policy` is only a default, which gives way to Codex's own config. */
  namedPolicy: NamedSettings;
  redact: RegExp[];
  /** What was ignored, for the host to show. */
  warnings: string[];
}

/** Where one host's settings differ from another's. */
export interface SettingsContext {
  /** Names the settings' origin in errors, such as a file's path. */
  source: string;
  env: Record<string, string | undefined>;
  /** Goes before `BIN`, `ARGS`, `MODE`, `APPROVAL_POLICY` and `SANDBOX`. */
  envPrefix: string;
  /** A mode chosen for this run, as by a flag. It beats the mode, and each part of one, that is written or in the environment. */
  mode?: Mode | undefined;
  defaults: {
    mode: Mode;
    homeScope: "agent" | "user";
    command?: string | undefined;
    /** Whether supervision is on where the settings do not say. By default it is. */
    supervision?: boolean | undefined;
  };
}

const FIELD_BY_VARIABLE = {
  BIN: "command",
  ARGS: "args",
  MODE: "mode",
  APPROVAL_POLICY: "approvalPolicy",
  SANDBOX: "sandbox",
} as const;
const SERVICE_TIERS = new Map([
  ["fast", "priority"],
  ["priority", "priority"],
  ["flex", "flex"],
]);

/** Checks what the user wrote, and fills the gaps from the environment, then from the defaults. */
export function resolveSettings(written: unknown, context: SettingsContext): Settings {
  const { source, defaults } = context;
  const { appServer: given, ...rest } = parseOrRefuse(settingsSchema, written ?? {}, source);
  const {
    transport,
    url,
    args,
    mode,
    approvalPolicy,
    sandbox,
    approvalsReviewer,
    serviceTier,
    ...appServer
  } = withChosenMode(withEnvironment(given, context), context.mode);
  if (transport === "websocket" && !url) {
    throw new CodexError(
      "invalid",
      `${source}: appServer.transport is "websocket", so set appServer.url.`,
    );
  }
  const preset = PRESETS[mode ?? defaults.mode];
  const tier = typeof serviceTier === "string" ? SERVICE_TIERS.get(serviceTier) : serviceTier;
  const remote = transport === "stdio" ? undefined : url;
  const argv = typeof args === "string" ? parseArgsStringToArgv(args) : args;
  const homeScope = appServer.homeScope ?? defaults.homeScope;
  return {
    ...rest,
    // An agent acts for whoever writes to it, and the connectors are its owner's.
    apps: { allow: rest.apps.allow ?? (homeScope === "agent" ? [] : undefined) },
    supervision: {
      ...rest.supervision,
      enabled: rest.supervision.enabled ?? defaults.supervision ?? true,
      homeScope: appServer.homeScope ?? "user",
      server: hash("sha256", JSON.stringify(remote ?? [appServer.command, argv]), "base64url"),
    },
    redact: rest.redact.map((pattern) => new RegExp(pattern, "gm")),
    appServer: {
      ...appServer,
      url: remote,
      command: appServer.command ?? defaults.command,
      args: argv,
      homeScope,
      serviceTier: tier,
    },
    policy: {
      approvalPolicy: approvalPolicy ?? preset.approvalPolicy,
      sandbox: sandbox ?? preset.sandbox,
      approvalsReviewer:
        (approvalsReviewer ?? preset.approvalsReviewer) === "user" ? "user" : "auto_review",
    },
    namedPolicy: {
      approvalPolicy: settingOf("approvalPolicy", given, context),
      sandbox: settingOf("sandbox", given, context),
      approvalsReviewer: settingOf("approvalsReviewer", given, context),
    },
    warnings:
      serviceTier !== undefined && tier === undefined
        ? [
            `${source}: ignoring appServer.serviceTier "${serviceTier}". Use "fast", "flex" or null.`,
          ]
        : [],
  };
}

/** Where the user chose one part of the policy, in words for an error. */
function settingOf(
  part: keyof SandboxPolicy,
  given: AppServer,
  { mode, source, env, envPrefix }: SettingsContext,
): string | undefined {
  if (mode) return `the mode "${mode}"`;
  for (const field of [part, "mode"] as const) {
    if (given[field] !== undefined) return `appServer.${field} in ${source}`;
    const [suffix] = Object.entries(FIELD_BY_VARIABLE).find(([, each]) => each === field) ?? [];
    if (suffix && env[envPrefix + suffix]?.trim()) return envPrefix + suffix;
  }
  return undefined;
}

function withChosenMode(given: AppServer, chosen: Mode | undefined): AppServer {
  if (chosen === undefined) return given;
  const mode = parseOrRefuse(settingsSchema.shape.appServer.unwrap().shape.mode, chosen, "mode");
  const parts = { approvalPolicy: undefined, sandbox: undefined, approvalsReviewer: undefined };
  return { ...given, ...parts, mode };
}

function withEnvironment(given: AppServer, { env, envPrefix }: SettingsContext): AppServer {
  const { shape } = settingsSchema.shape.appServer.unwrap();
  const fallbacks = Object.entries(FIELD_BY_VARIABLE).flatMap(([suffix, field]) => {
    const value = env[envPrefix + suffix]?.trim();
    return value && given[field] === undefined
      ? [[field, parseOrRefuse(shape[field], value, envPrefix + suffix)]]
      : [];
  });
  return { ...given, ...Object.fromEntries(fallbacks) };
}
