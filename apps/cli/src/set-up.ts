import { join, resolve } from "node:path";
import { CodexError } from "@codex-harness/client";
import type { Harness, Host, Mode, SessionRequest, TextFile } from "@codex-harness/harness";
import type { Transcripts } from "@codex-harness/transcript-mirror";
import { loadSettings, stateFolder } from "./config.ts";
import { decodeText, readNamedFile } from "./files.ts";
import { openHarness } from "./open-harness.ts";
import { loadPlugins } from "./plugins.ts";
import { personAtTerminal } from "./prompts.ts";
import { note } from "./terminal.ts";

export interface Flags {
  session?: string;
  cwd?: string;
  mode?: Mode;
  model?: string;
  plugin?: string[];
  persona?: string[];
  memory?: string;
  config?: string;
  json?: boolean;
}

export interface SetUp {
  harness: Harness;
  transcripts: Transcripts;
  /** The host and request for one session. */
  forSession(session: string): { host: Host; request: SessionRequest };
}

/** Everything that the flags ask for. Each file is read, and any error raised, before Codex starts. */
export async function setUp(flags: Flags, resources: AsyncDisposableStack): Promise<SetUp> {
  // Usually an unset shell variable, which must not quietly mean "the default".
  const blank = Object.entries(flags).find(([, value]) => value === "")?.[0];
  if (blank)
    throw new CodexError("invalid", `--${blank} is empty. Give it a value, or leave it out.`);
  const settings = await loadSettings(flags);
  for (const warning of settings.warnings) note(`Note: ${warning}`, "yellow");
  const plugins = await loadPlugins(flags.plugin ?? []);
  const persona = await Promise.all(
    (flags.persona ?? []).map((path) => readTextFile(path, "persona file")),
  );
  const memory =
    flags.memory === undefined
      ? plugins.instructions?.memory
      : await readTextFile(flags.memory, "memory file");
  const instructions = {
    ...plugins.instructions,
    persona: [...(plugins.instructions?.persona ?? []), ...persona],
    memory,
  };

  const folder = stateFolder();
  const { harness, transcripts } = openHarness(settings, folder, resources);
  const host = {
    ...plugins,
    ...personAtTerminal(),
    instructions,
    agentHome: join(folder, "codex-home"),
  };
  const forSession: SetUp["forSession"] = (session) => ({
    host: { ...host, transcript: transcripts.session(session) },
    request: { session, model: flags.model, cwd: flags.cwd && resolve(flags.cwd) },
  });
  return { harness, transcripts, forSession };
}

async function readTextFile(path: string, role: string): Promise<TextFile> {
  return {
    path: resolve(path),
    content: decodeText(await readNamedFile(path, role), path).replaceAll("\r\n", "\n"),
  };
}
