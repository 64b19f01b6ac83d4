import { mkdtempDisposableSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { styleText } from "node:util";
import { type Check, check, checkCodex, sessions } from "@codex-harness/commands";
import type { Settings } from "@codex-harness/harness";
import { agentHome, cliSettings, configFile, loadSettings, stateFolder } from "../config.ts";
import { EXIT } from "../exit.ts";
import { openHarness } from "../open-harness.ts";
import { stopper } from "../signals.ts";
import type { Flags } from "../set-up.ts";
import { jsonLine, print } from "../stdout.ts";
import { printable } from "../terminal.ts";

const MARKS = {
  ok: ["green", "✓"],
  warning: ["yellow", "!"],
  failed: ["red", "✗"],
  skipped: ["dim", "-"],
} as const;

export async function doctor(flags: Flags & { turn?: boolean }): Promise<number> {
  const { signal } = stopper();
  await using resources = new AsyncDisposableStack();
  const defaults = cliSettings({}, { source: "defaults", env: {}, mode: undefined });
  let settings: Settings | undefined;
  const config = await check("config", "Fix that, and run doctor again to try Codex.", async () => {
    settings = await loadSettings(flags);
    const [detail] = settings.warnings;
    if (detail) return { status: "warning", detail };
    return configFile(flags.config) ?? "no file, so the defaults apply";
  });
  const checks = [
    await check("node", "Install an official build of Node 24 or later.", tryNode),
    config,
    await check(
      "state",
      `Make ${stateFolder()} a folder of your own and move any damaged file out of it, or set CODEX_HARNESS_HOME to another.`,
      () => tryState(defaults),
    ),
  ];
  if (settings) {
    // A folder of its own, so that Codex is tried even if the real one is broken.
    const scratch = resources.use(mkdtempDisposableSync(join(tmpdir(), "codex-harness-")));
    const { harness } = openHarness(settings, scratch.path, resources);
    signal.addEventListener("abort", () => void harness.close());
    const context = { harness, host: { agentHome: agentHome() }, request: { session: "", signal } };
    checks.push(...(await checkCodex(context, settings, flags)));
  }
  if (signal.aborted) return EXIT.interrupted;

  await print(checks.map(flags.json ? jsonLine : describe).join(""));
  if (config.status === "failed") return EXIT.usage;
  return checks.some(({ status }) => status === "failed") ? EXIT.failed : EXIT.completed;
}

async function tryNode(): Promise<string> {
  using database = new DatabaseSync(":memory:");
  database.exec("CREATE VIRTUAL TABLE probe USING fts5(text)");
  return `${process.versions.node}, with SQLite's full-text search`;
}

async function tryState(settings: Settings): Promise<Omit<Check, "name">> {
  const folder = stateFolder();
  await using resources = new AsyncDisposableStack();
  const { harness, transcripts } = openHarness(settings, folder, resources);
  const count = (await sessions(harness, transcripts)).data.length;
  using probe = mkdtempDisposableSync(join(folder, "probe-"));
  writeFileSync(join(probe.path, "probe"), "probe");
  if (process.platform !== "win32" && statSync(folder).mode & 0o077)
    return {
      status: "warning",
      detail: `Others may look into ${folder}.`,
      cure: "Give it mode 700 with chmod.",
    };
  return { status: "ok", detail: `${folder}, ${count} session${count === 1 ? "" : "s"}` };
}

function describe({ name, status, detail, cure }: Check): string {
  const [colour, mark] = MARKS[status];
  const indent = `\n${" ".repeat(11)}`;
  const said = printable(detail).trim().replaceAll("\n", indent);
  return `${styleText(colour, mark)} ${name.padEnd(8)} ${said}${cure ? indent + styleText("bold", printable(cure)) : ""}\n`;
}
