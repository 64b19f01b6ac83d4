import type { Person } from "@codex-harness/approval-bridge";
import type { Credential, Input, TurnEvent } from "@codex-harness/client";
import type { AnyTool, StandardSchema } from "@codex-harness/host-tools";
import type { Hooks, ToolLimits, WebSearch } from "@codex-harness/policy";
import type { SandboxLimits } from "@codex-harness/sandbox";
import type { TranscriptSink } from "@codex-harness/transcript-mirror";
import type { ContextEngine, Heartbeat, Instructions } from "../prompt/instructions.ts";

/** The host's own bounds, which no setting can loosen. */
export type Limits = SandboxLimits & ToolLimits;

/** What the program that embeds us brings to one turn. */
export interface Host extends Person {
  /** Each is made by `tool()`, or is written as `{ name, description, parameters, execute }`. */
  tools?: readonly AnyTool[] | undefined;
  /** Lets an approval or a question wait for `turn.answer`, even with no `approve` or `ask`. Otherwise it is refused. */
  waitForAnswers?: boolean | undefined;
  /** One plugin's hooks, or several in the order that they run. */
  hooks?: Hooks | readonly Hooks[] | undefined;
  instructions?: Instructions | undefined;
  heartbeat?: Heartbeat | undefined;
  contextEngine?: ContextEngine | undefined;
  /** This session's mirror. Without one, history for a new thread is read from Codex. */
  transcript?: TranscriptSink | undefined;
  /** Entries for Codex's `mcp_servers`, beside those of its own config. */
  mcpServers?: Record<string, Record<string, unknown>> | undefined;
  limits?: Limits | undefined;
  /** Absolute paths of the files and folders that govern the turn, which its sandbox may read and not write. */
  protectedPaths?: readonly string[] | undefined;
  /** How Codex's own web search works, where `limits` and the settings let it search at all. */
  webSearch?: WebSearch | undefined;
  /** Neither we nor Codex put this conversation on disk. A thread that is unloaded starts again from the mirror. */
  ephemeral?: boolean | undefined;
  /** In place of Codex's own login. */
  credential?: Credential | undefined;
  /** The Codex home of this agent, used when `appServer.homeScope` is `agent`. */
  agentHome?: string | undefined;
}

export interface SessionRequest {
  /** Any name. The session is created by its first turn. */
  session: string;
  /** A host that restarts a session under its old name changes this, and gets a new thread. */
  generation?: string | undefined;
  /** By default the last one that this session asked for, else Codex's own default. */
  model?: string | undefined;
  /** The host made this session as a branch. It runs as nothing else, and `model` and `cwd` are ignored. */
  modelLocked?: boolean | undefined;
  /** By default the session's last folder, else the process's. */
  cwd?: string | undefined;
  signal?: AbortSignal | undefined;
  /** Hears the events of work that returns no `Turn`, such as a compaction. */
  onEvent?: ((event: TurnEvent) => void) | undefined;
}

export interface TurnRequest extends Omit<SessionRequest, "onEvent"> {
  input: Input;
  /** How hard the model reasons, such as `low` or `high`. By default Codex's config decides. */
  effort?: string | undefined;
  /** Makes the answer JSON of this shape, parsed into the result's `output`. One that does not fit fails the turn. */
  output?: StandardSchema | undefined;
  /** In place of `output`, a JSON Schema. The answer is checked and parsed in the same way. */
  outputSchema?: object | undefined;
  /** Asks the model for summaries of its reasoning. By default Codex's config decides. */
  showsReasoning?: boolean | undefined;
  /** A heartbeat turn gets its own guidance, and may call `heartbeat_respond`. */
  trigger?: "chat" | "heartbeat" | undefined;
  /** Leaves out the project's `AGENTS.md`, as for a scheduled job. */
  lightweight?: boolean | undefined;
}
