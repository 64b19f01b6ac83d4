import type { AnyTool, StandardSchema } from "@codex-harness/host-tools";
import type {
  AdditionalContextEntry,
  ApprovalsReviewer,
  AskForApproval,
  Personality,
  ReasoningEffort,
  SandboxMode,
} from "@codex-harness/protocol";
import type { Handlers } from "../connection/handlers.ts";
import type { HistorySource } from "../history/rollout-file.ts";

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

export interface RunOptions<Output = undefined> extends TurnSettings {
  /** Interrupts the turn. If it is an `AbortSignal.timeout`, the result has a `timeout` error. */
  signal?: AbortSignal | undefined;
  /** Makes the answer JSON of this shape, parsed and checked into the result's `output`. */
  output?: StandardSchema<Output> | undefined;
  /** In place of `output`, a JSON Schema. The result's `text` has its shape, and is not checked. */
  outputSchema?: object | undefined;
  /** For this turn, the code behind the thread's tools. One left out is refused when called. */
  tools?: readonly AnyTool[] | undefined;
  handlers?: Handlers | undefined;
  /** An approval or a question with no handler waits for `turn.answer`. Otherwise it is refused at once. */
  waitForAnswers?: boolean | undefined;
  /** Keeps the turn open until its sub-agents have ended. Otherwise they may outlive it. */
  waitForSubAgents?: boolean | undefined;
  /** Codex adds an entry to the conversation whenever its value differs from the last one sent. */
  additionalContext?: Record<string, AdditionalContextEntry> | undefined;
  /** Stored with the user's message, as its `clientId`. */
  clientMessageId?: string | undefined;
  /** Lends a new connection if this one is lost, on which to ask Codex what became of the turn. */
  reconnect?:
    | ((signal: AbortSignal) => Promise<AsyncDisposable & { codex: RecoveryClient }>)
    | undefined;
}

/** What finding a lost turn needs of a `Codex`. */
export interface RecoveryClient extends HistorySource {
  mask<Data>(data: Data): Data;
  resumeThread(id: string, options: ThreadOptions): Promise<RecoveredThread>;
}

/** What it needs of a `Thread`. */
export interface RecoveredThread extends AsyncDisposable {
  readonly busy: boolean;
  takeOver(): Promise<void>;
  untilIdle(signal?: AbortSignal): Promise<void>;
  interrupt(): Promise<void>;
}
