import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import { CodexError } from "@codex-harness/client";
import type {
  Harness,
  Host,
  Instructions,
  SessionRequest,
  ThreadDetails,
} from "@codex-harness/harness";
import { openSessions } from "@codex-harness/sessions";
import type { Transcripts } from "@codex-harness/transcript-mirror";
import { agentHome, configFile, loadSettings, stateFolder } from "./config.ts";
import { instructionsReader } from "./instructions.ts";
import { openHarness } from "./open-harness.ts";
import type { Plugins } from "./plugins.ts";
import { personAtTerminal } from "./prompts.ts";
import {
  isLastingFile,
  type OptionFlags,
  optionsInForce,
  type SessionOptions,
  toRemember,
} from "./session-options.ts";
import { note } from "./terminal.ts";

export interface Flags extends OptionFlags {
  session?: string;
  cwd?: string;
  model?: string;
  json?: boolean;
}

export interface SetUp extends Pick<Plugins, "output"> {
  harness: Harness;
  transcripts: Transcripts;
  rememberedBy(session: string): Promise<SessionOptions>;
  /** The instructions, with their files as they are now. */
  readInstructions(): Promise<Instructions>;
  forSession(session: string): Promise<SessionSetUp>;
}

/** The host and request for one session, and the folder that it will work in. */
export interface SessionSetUp {
  host: Host;
  request: SessionRequest;
  cwd: string;
}

/** `governing` has the files behind the options, a plugin's imports included. */
type Remembered = SessionOptions & { governing?: string[] };

export function newSessionName(command: string): string {
  return `${command}-${randomBytes(5).toString("hex")}`;
}

/**
 * Everything that the flags ask for, and that the session `actsOn` remembers. Each file is read, and
 * any error raised, before Codex starts.
 */
export async function setUp(
  flags: Flags,
  resources: AsyncDisposableStack,
  actsOn?: string,
): Promise<SetUp> {
  refuseBlank(flags);
  const folder = stateFolder();
  const sessions = resources.use(openSessions<ThreadDetails>(folder));
  async function rememberedBy(session: string): Promise<SessionOptions> {
    const { governing: _, ...options } = (await sessions.optionsOf<Remembered>(session)) ?? {};
    return options;
  }
  const remembered = actsOn ? await rememberedBy(actsOn) : {};
  const options = optionsInForce(flags, remembered);

  const settings = await loadSettings({ config: options.config, mode: flags.mode }, options.mode);
  for (const warning of settings.warnings) note(`Note: ${warning}`, "yellow");
  const { output, ...plugins }: Plugins = options.plugin
    ? await (await import("./plugins.ts")).loadPlugins(options.plugin)
    : {};
  const governing = [...new Set([...(plugins.protectedPaths ?? []), ...governingFiles(options)])];
  const readInstructions = instructionsReader(options, plugins.instructions);
  const host = {
    ...plugins,
    ...personAtTerminal(),
    instructions: await readInstructions(),
    agentHome: agentHome(),
  };
  // Only now, so that a mistyped path does not replace a file that works.
  const named = governing.filter((path) => path !== configFile(undefined));
  const kept: Remembered = {
    ...toRemember(options),
    ...(named.length > 0 && { governing: named }),
  };
  if (actsOn && JSON.stringify(kept) !== JSON.stringify((await sessions.optionsOf(actsOn)) ?? {}))
    await sessions.setOptions(actsOn, kept);
  // Another session would run its remembered files with no flag typed, so they are kept safe too.
  const othersFiles = (await sessions.allOptions<Remembered>())
    .flatMap((each) => each.governing ?? [])
    .filter(isLastingFile);
  const protectedPaths = [...new Set([folder, ...governing, ...othersFiles])];

  const { harness, transcripts } = openHarness(settings, folder, resources, sessions);
  const forSession: SetUp["forSession"] = async (session) => ({
    host: { ...host, protectedPaths, transcript: transcripts.session(session) },
    request: { session, model: flags.model, cwd: flags.cwd && resolve(flags.cwd) },
    cwd: resolve(flags.cwd ?? (await harness.binding(session))?.cwd ?? "."),
  });
  return { harness, transcripts, rememberedBy, readInstructions, forSession, output };
}

/** The memory file is not among them, since the model may be meant to keep it. */
function governingFiles({ plugin = [], persona = [], config }: SessionOptions): string[] {
  return [...plugin, ...persona, configFile(config)]
    .filter((path) => path !== undefined)
    .map((path) => resolve(path))
    .filter(isLastingFile);
}

/** An empty value is usually an unset shell variable, which must not quietly mean "the default". */
function refuseBlank(flags: Flags): void {
  const blank = Object.entries(flags).find(([, value]) => [value].flat().includes(""))?.[0];
  if (blank)
    throw new CodexError(
      "invalid",
      `--${blank.replace(/[A-Z]/g, "-$&").toLowerCase()} is empty. Give it a value, or leave it out.`,
    );
}
