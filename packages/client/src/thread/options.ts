import type { AnyTool } from "@codex-harness/host-tools";
import type {
  ApprovalsReviewer,
  AskForApproval,
  Personality,
  ReasoningEffort,
  SandboxMode,
} from "@codex-harness/protocol";
import type { Handlers } from "../connection/handlers.ts";

/** Set for a thread, or for one turn. A turn's own values do not outlast it. */
export interface TurnSettings {
  cwd?: string | undefined;
  model?: string | undefined;
  /** `null` asks for the default, from the config or else the model. */
  effort?: ReasoningEffort | null | undefined;
  sandbox?: SandboxMode | undefined;
  approvalPolicy?: AskForApproval | undefined;
  approvalsReviewer?: ApprovalsReviewer | undefined;
  /** `null` asks for the standard tier. */
  serviceTier?: string | null | undefined;
}

/** What is left out comes from Codex's own config. */
export interface ThreadOptions extends TurnSettings {
  modelProvider?: string | undefined;
  /** Names `model` only to open the thread. Its turns send none, and run on whatever Codex has. */
  keepModel?: boolean | undefined;
  personality?: Personality | undefined;
  baseInstructions?: string | undefined;
  developerInstructions?: string | undefined;
  /** Overrides of `config.toml`, by dotted key. Codex forgets them when it unloads the thread. */
  config?: Record<string, unknown> | undefined;
  tools?: readonly AnyTool[] | undefined;
  /** Answers to the requests of this thread and its sub-agents. */
  handlers?: Handlers | undefined;
  /** Variables that the model's shell may see although they are named like secrets. */
  passEnv?: readonly string[] | undefined;
  /** Abandons opening the thread. */
  signal?: AbortSignal | undefined;
}

export interface StartThreadOptions extends ThreadOptions {
  /** Keeps the thread in memory only, so it cannot be resumed. */
  ephemeral?: boolean | undefined;
}
