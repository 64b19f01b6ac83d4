import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import { CodexError } from "@codex-harness/client";
import type { Harness, Host, Mode, SessionRequest, TextFile } from "@codex-harness/harness";
import type { Transcripts } from "@codex-harness/transcript-mirror";
import { agentHome, loadSettings, stateFolder } from "./config.ts";
import { readText } from "./files.ts";
import { openHarness } from "./open-harness.ts";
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
  /** The host and request for one session, and the folder that it will work in. */
  forSession(session: string): { host: Host; request: SessionRequest; cwd: string };
}

export function newSessionName(command: string): string {
  return `${command}-${randomBytes(5).toString("hex")}`;
}

/** Everything that the flags ask for. Each file is read, and any error raised, before Codex starts. */
export async function setUp(flags: Flags, resources: AsyncDisposableStack): Promise<SetUp> {
  // Usually an unset shell variable, which must not quietly mean "the default".
  const blank = Object.entries(flags).find(([, value]) => value === "")?.[0];
  if (blank)
    throw new CodexError(
      "invalid",
      `--${blank.replace(/[A-Z]/g, "-$&").toLowerCase()} is empty. Give it a value, or leave it out.`,
    );
  const settings = await loadSettings(flags);
  for (const warning of settings.warnings) note(`Note: ${warning}`, "yellow");
  const plugins = flags.plugin
    ? await (await import("./plugins.ts")).loadPlugins(flags.plugin)
    : {};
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

  const { harness, transcripts } = openHarness(settings, stateFolder(), resources);
  const host = {
    ...plugins,
    ...personAtTerminal(),
    instructions,
    agentHome: agentHome(),
  };
  const forSession: SetUp["forSession"] = (session) => ({
    host: { ...host, transcript: transcripts.session(session) },
    request: { session, model: flags.model, cwd: flags.cwd && resolve(flags.cwd) },
    cwd: resolve(flags.cwd ?? harness.binding(session)?.cwd ?? "."),
  });
  return { harness, transcripts, forSession };
}

async function readTextFile(path: string, role: string): Promise<TextFile> {
  return {
    path: resolve(path),
    content: await readText(path, role),
  };
}
