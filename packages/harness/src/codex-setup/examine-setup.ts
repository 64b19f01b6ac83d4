import { type Codex, type CodexWarning, messageOf } from "@codex-harness/client";
import { applyLimits, type Limits } from "../policy.ts";
import type { Settings } from "../settings/resolve.ts";
import { choosePolicy } from "./choose-policy.ts";
import { rulesError } from "./command-rules.ts";
import { readSetup } from "./read-setup.ts";

export interface SetupReport {
  /** Why a turn would be refused. */
  errors: string[];
  /** Everything that a session would be told, and what only concerns whoever installs Codex. */
  warnings: Pick<CodexWarning, "kind" | "message">[];
}

/** Loads a thread in `cwd`, with its MCP servers, and reports on Codex's set-up. It stores nothing. */
export async function examineSetup(
  codex: Codex,
  settings: Settings,
  {
    cwd,
    limits = {},
    signal,
  }: { cwd: string; limits?: Limits | undefined; signal?: AbortSignal | undefined },
): Promise<SetupReport> {
  const setup = await readSetup(codex, { cwd, signal });
  const errors: string[] = [];
  const notices = [...setup.ignoredConfigs];
  try {
    const policy = applyLimits(settings.policy, limits);
    notices.push(...choosePolicy({ policy, named: settings.namedPolicy, limits }, setup).notices);
  } catch (error) {
    errors.push(messageOf(error));
  }
  const warnings: SetupReport["warnings"] = notices.map((message) => ({ kind: "other", message }));
  try {
    await using thread = await codex.startThread({
      cwd,
      ephemeral: true,
      sandbox: "read-only",
      signal,
    });
    thread.onWarning((warning) => {
      if (warning.kind === "rules") errors.push(rulesError(warning, codex).message);
      else warnings.push(warning);
    });
    // Codex answers this once each server has started or failed.
    const params = { threadId: thread.id, detail: "toolsAndAuthOnly" } as const;
    await Array.fromAsync(codex.list("mcpServerStatus/list", params, { signal }));
  } catch (error) {
    errors.push(messageOf(error));
  }
  return { errors, warnings };
}
