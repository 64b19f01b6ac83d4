// If one rules file does not parse, the app-server drops the rules of every file and carries on.
// `codex exec` refuses to start, and so do we.
import { dirname, join } from "node:path";
import {
  type Codex,
  CodexError,
  type CodexWarning,
  connect,
  type ConnectOptions,
} from "@codex-harness/client";
import { namesIn } from "../files/look-up.ts";
import { type CodexSetup, folderOf } from "./read-setup.ts";

/** The rules files that apply, if Codex is on this machine. */
export function ruleFiles({ layers }: CodexSetup): string[] {
  return layers
    .flatMap((layer) => folderOf(layer) ?? [])
    .flatMap((folder) => namesIn(join(folder, "rules")).map((name) => join(folder, "rules", name)))
    .filter((path) => path.endsWith(".rules"));
}

/** Rejects with `policy`, naming the file, unless Codex can parse every rule that applies. */
export async function requireWorkingRules(
  codex: Codex,
  setup: CodexSetup,
  connection: ConnectOptions,
): Promise<void> {
  if ((setup.isLocal ? ruleFiles(setup) : setup.layers).length === 0) return;
  const { signal } = connection;
  let broken = await brokenRules(codex, setup, signal);
  // A server never takes back what it said when it started, so only a new one can tell of a repair.
  if (broken && !codex.remote && codex.warnings.includes(broken)) {
    await using fresh = await connect({ ...connection, tap: undefined });
    broken = await brokenRules(fresh, setup, signal);
  }
  if (broken) throw rulesError(broken, codex);
}

export function rulesError(broken: CodexWarning, { remote }: Codex): CodexError {
  const restart = remote ? ", and restart the app-server" : "";
  return new CodexError(
    "policy",
    `Codex cannot parse ${broken.path ?? "a rules file"}, and would run commands that your rules forbid. Fix or remove the file${restart}. Codex said: ${broken.message}`,
  );
}

/** Codex checks the rules when it starts a thread, and not when it resumes one. */
async function brokenRules(
  codex: Codex,
  setup: CodexSetup,
  signal: AbortSignal | undefined,
): Promise<CodexWarning | undefined> {
  const servers = Object.keys(setup.config.mcp_servers ?? {});
  const probe = await codex.startThread({
    cwd: setup.cwd,
    ephemeral: true,
    sandbox: "read-only",
    config: {
      mcp_servers: Object.fromEntries(servers.map((name) => [name, { enabled: false }])),
      features: { apps: false, plugins: false },
    },
    signal,
  });
  const warnings: CodexWarning[] = [];
  probe.onWarning((warning) => warnings.push(warning));
  await probe.close();
  return warnings.findLast(({ kind, path }) => kind === "rules" && !isOtherProject(path, setup));
}

/** The server also reports on the folder that it was started in, and on those of other threads. */
function isOtherProject(path: string | undefined, { layers }: CodexSetup): boolean {
  if (!path) return false;
  const folder = dirname(dirname(path));
  return folder.endsWith(".codex") && !layers.some((layer) => folderOf(layer) === folder);
}
