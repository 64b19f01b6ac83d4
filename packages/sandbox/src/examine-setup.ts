import {
  type Codex,
  type CodexWarning,
  messageOf,
  type RequestOptions,
} from "@codex-harness/client";
import { choosePolicy, type WantedPolicy } from "./policy/choose-policy.ts";
import { rulesError } from "./setup/command-rules.ts";
import { readSetup } from "./setup/read-setup.ts";

export interface SetupReport {
  /** Why a turn would be refused. */
  errors: string[];
  /** The notices that a turn would give, and the warnings that concern only whoever installs Codex. */
  warnings: Pick<CodexWarning, "kind" | "message">[];
}

/** Loads a thread in `cwd`, with its MCP servers, and reports on Codex's set-up. It stores nothing. */
export async function examineSetup(
  codex: Codex,
  wanted: WantedPolicy,
  { cwd, signal }: RequestOptions & { cwd: string },
): Promise<SetupReport> {
  const setup = await readSetup(codex, { cwd, signal });
  const errors: string[] = [];
  const notices = [...setup.ignoredConfigs];
  try {
    notices.push(...choosePolicy(wanted, setup).notices);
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
