// What a session remembers of its flags, so that a later command cannot run it without its policy.
import { existsSync, statSync } from "node:fs";
import { devNull } from "node:os";
import { resolve } from "node:path";
import { CodexError } from "@codex-harness/client";
import type { Mode, SandboxPolicy } from "@codex-harness/harness";

export interface SessionOptions {
  plugin?: string[] | undefined;
  persona?: string[] | undefined;
  memory?: string | undefined;
  config?: string | undefined;
  mode?: Mode | undefined;
}

/** A flag's `--no-` form gives `false`. */
export type OptionFlags = { [Name in keyof SessionOptions]?: SessionOptions[Name] | false };

const FILE_FLAGS = ["plugin", "persona", "memory", "config"] as const;
const SANDBOXES_STRICTEST_FIRST = ["read-only", "workspace-write", "danger-full-access"];

/** Each flag that was typed replaces or drops what the session had. A file that it keeps must be there. */
export function optionsInForce(flags: OptionFlags, remembered: SessionOptions): SessionOptions {
  for (const flag of FILE_FLAGS.filter((each) => flags[each] === undefined))
    for (const path of [remembered[flag] ?? []].flat()) requireRemembered(flag, path);
  const inForce = <Name extends keyof SessionOptions>(name: Name): SessionOptions[Name] =>
    ((flags[name] ?? remembered[name]) || undefined) as SessionOptions[Name];
  return {
    plugin: inForce("plugin"),
    persona: inForce("persona"),
    memory: inForce("memory"),
    config: inForce("config"),
    mode: inForce("mode"),
  };
}

/** The options as a command in any other folder can use them. */
export function toRemember(options: SessionOptions): SessionOptions {
  const { plugin, persona, memory, config, mode } = options;
  return {
    plugin: plugin?.map((path) => resolve(path)),
    persona: persona?.map((path) => resolve(path)),
    memory: memory && resolve(memory),
    config: config && resolve(config),
    mode: mode === "yolo" ? undefined : mode,
  };
}

/** Whether a mode's policy lets less happen unasked than `usual` does. */
export function isStricter(policy: SandboxPolicy, usual: SandboxPolicy): boolean {
  const looseness = ({ sandbox }: SandboxPolicy): number =>
    SANDBOXES_STRICTEST_FIRST.indexOf(sandbox);
  if (policy.sandbox !== usual.sandbox) return looseness(policy) < looseness(usual);
  // Inside a sandbox, `never` lets nothing out of it.
  if (usual.approvalPolicy === "never") return false;
  return policy.approvalsReviewer === "user" && usual.approvalsReviewer !== "user";
}

/** False for a pipe, and for a name such as `/dev/stdin` that means another file to each process. */
export function isLastingFile(path: string): boolean {
  // `stdinHasData` says why a possible pipe needs `bigint`.
  return (
    !/^\/(dev\/(fd\/|stdin$)|proc\/)/.test(path) &&
    existsSync(path) &&
    statSync(path, { bigint: true }).isFile()
  );
}

function requireRemembered(flag: string, path: string): void {
  if (isLastingFile(path) || path === devNull) return;
  throw new CodexError(
    "invalid",
    `This session uses --${flag} ${path}, which is missing. Put it back, give --${flag} again, or drop it with --no-${flag}.`,
  );
}
