// Most hooks have the name, event and return value that OpenClaw gives them, so one policy serves
// both hosts. `redact_tool_result` and `review_compaction` are ours. Name a new hook that can refuse
// an operation `review_…`, and let it return `{ veto }`.
import type { CompactionReport, ToolResult } from "@codex-harness/client";

export interface HookContext {
  sessionKey: string;
  /** The folder that the turn, or the tool call, works in. */
  cwd: string;
  /** Aborts when the answer is no longer wanted. */
  signal: AbortSignal;
}

/** A shell call is `exec` with `params.command`; a patch is `apply_patch` with its text in `params.input`. */
export interface ToolCallEvent {
  toolName: string;
  params: Record<string, unknown>;
  toolCallId: string;
}

export interface ToolCallVerdict {
  block?: boolean | undefined;
  /** Alone, it blocks too. */
  blockReason?: string | undefined;
  /** Merged over the call's own. */
  params?: Record<string, unknown> | undefined;
  requireApproval?:
    | { title: string; description?: string | undefined; timeoutMs?: number | undefined }
    | undefined;
}

export interface ToolResultEvent extends ToolCallEvent {
  result: ToolResult & { details?: { status: string; exitCode: number | undefined } };
  /** Set if the call did not succeed. */
  error: string | undefined;
  durationMs: number;
}

export interface TranscriptMessage {
  role: string;
  content: string | { type: string; text?: string | undefined }[];
}

export interface HookEvents {
  before_tool_call: [ToolCallEvent, ToolCallVerdict];
  redact_tool_result: [{ toolName: string; text: string }, { text: string }];
  before_agent_finalize: [
    { lastAssistantMessage: string; stopHookActive: boolean },
    {
      action?: "continue" | "revise" | "finalize" | undefined;
      reason?: string | undefined;
      retry?: { instruction: string } | undefined;
    },
  ];
  before_prompt_build: [
    { prompt: string; messages: TranscriptMessage[] },
    /** The first two go round the user's message. The others are instructions, sent again only when they change. */
    {
      [
        Key in
          | "prependContext"
          | "appendContext"
          | "systemPrompt"
          | "prependSystemContext"
          | "appendSystemContext"
      ]?: string | undefined;
    },
  ];
  review_compaction: [
    { trigger: "manual" | "auto" },
    { veto?: string | undefined; keep?: string | undefined },
  ];
  tool_result_persist: [
    { toolName: string; toolCallId: string; message: TranscriptMessage },
    { message?: TranscriptMessage | undefined },
  ];
  before_message_write: [
    { message: TranscriptMessage },
    { block?: boolean | undefined; message?: TranscriptMessage | undefined },
  ];
  // The rest observe. They are not waited for, and what they return is ignored.
  after_tool_call: [ToolResultEvent, unknown];
  llm_input: [{ provider: string; model: string; prompt: string; imagesCount: number }, unknown];
  llm_output: [
    {
      provider: string;
      model: string;
      assistantTexts: string[];
      usage: Record<"input" | "output" | "cacheRead" | "total", number>;
    },
    unknown,
  ];
  agent_end: [
    {
      success: boolean;
      error: string | undefined;
      durationMs: number;
      messages: { role: string; content: string }[];
    },
    unknown,
  ];
  before_compaction: [Pick<CompactionReport, "trigger">, unknown];
  after_compaction: [CompactionReport, unknown];
}

export type PromptAddition = HookEvents["before_prompt_build"][1];

export type HookName = keyof HookEvents;

// It is written as an object so that the compiler finds a hook that is missing.
export const HOOK_NAMES = Object.keys({
  before_tool_call: true,
  redact_tool_result: true,
  before_agent_finalize: true,
  before_prompt_build: true,
  review_compaction: true,
  tool_result_persist: true,
  before_message_write: true,
  after_tool_call: true,
  llm_input: true,
  llm_output: true,
  agent_end: true,
  before_compaction: true,
  after_compaction: true,
} satisfies Record<HookName, true>) as readonly HookName[];

type Answer<Name extends HookName> = HookEvents[Name][1] | null | void;

/** One plugin's hooks. Give only those that are needed: each that Codex waits for costs a call to the relay. */
export type Hooks = {
  [Name in HookName]?:
    | ((event: HookEvents[Name][0], context: HookContext) => Answer<Name> | Promise<Answer<Name>>)
    | undefined;
} & {
  /** How long each may take, not counting a `requireApproval`. By default 15,000, as in OpenClaw. */
  timeoutMs?: number | undefined;
};
