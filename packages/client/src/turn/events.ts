import type { UserInput } from "@codex-harness/protocol";

/** One turn's own tokens. Those of its sub-agents are not counted. */
export interface Usage {
  /** All input, of which `cachedInputTokens` came from the cache and `cacheWriteInputTokens` went into it. */
  inputTokens: number;
  cachedInputTokens: number;
  cacheWriteInputTokens: number;
  /** All output, of which `reasoningOutputTokens` were reasoning. */
  outputTokens: number;
  reasoningOutputTokens: number;
  totalTokens: number;
  /** How full the context is: the size of the last request and its response. */
  contextTokens: number;
  contextWindow: number | undefined;
}

/** `async` is a message for the user to see at once, while the turn goes on. */
export type MessagePhase = "answer" | "commentary" | "async";

/** `thread` is an earlier turn that has not ended yet. `connection` is one that was lost. */
export type WaitingOn =
  | "thread"
  | "connection"
  | "model"
  | "retry"
  | "tool"
  | "approval"
  | "user"
  | "compaction"
  | "subAgents";

export interface FileEdit {
  path: string;
  change: "add" | "delete" | "update";
  movedTo?: string;
  diff: string;
}

export type ToolCall = { id: string; name: string } & (
  | { kind: "command"; input: { command: string; cwd: string } }
  | { kind: "patch"; input: { edits: FileEdit[] } }
  | { kind: "mcp"; server: string; input: unknown }
  | { kind: "host" | "builtin"; input: unknown }
);

export interface ToolOutcome {
  /**
   * `declined`: an approval was refused. `blocked`: a policy refused it, and `output` says why.
   * `unfinished`: the turn ended first, and a command may still be running in the background.
   */
  status: "completed" | "failed" | "declined" | "blocked" | "unfinished";
  output: string;
  exitCode?: number;
  /** How many images the model was given beside `output`, if any. */
  images?: number;
  /** Those of them that came in the result itself, and not as a file. */
  media?: { type: "image"; url: string }[] | undefined;
}

export type ToolEvent = { type: "tool"; subAgent?: string } & (
  | ({ phase: "start" } & ToolCall)
  /** A live preview, which may miss text. The `end` event has all of it. */
  | { phase: "output"; id: string; delta: string }
  | ({ phase: "end" } & ToolCall & ToolOutcome)
);

export interface CompactionReport {
  trigger: "manual" | "auto";
  /** The context's size before, and Codex's estimate of it after. Absent if Codex did not say. */
  tokensBefore: number | undefined;
  tokensAfter: number | undefined;
  summary?: string | undefined;
}

/** `subAgent` is the thread id of the sub-agent that an event came from. */
export type TurnEvent =
  /** Codex has accepted the turn. */
  | { type: "started"; threadId: string; turnId: string }
  /** The prompt, or a steer, has become part of the conversation. */
  | {
      type: "input";
      itemId: string;
      texts: string[];
      attachments: number;
      /** The attachments themselves, if there are any. */
      media?: UserInput[];
    }
  /** Part of a message. One that is cut short by a retry or a steer is never followed by its `message`. */
  | { type: "text"; itemId: string; phase: MessagePhase; delta: string }
  | {
      type: "message";
      itemId: string;
      phase: MessagePhase;
      text: string;
      questions?: { title: string; options: string[] }[];
    }
  /** A hook rejected this answer, and the model is writing another. */
  | { type: "retracted"; itemId: string }
  | { type: "reasoning"; itemId: string; delta: string }
  | {
      type: "plan";
      steps: { step: string; status: "pending" | "inProgress" | "completed" }[];
      text?: string;
    }
  | ToolEvent
  | { type: "media"; itemId: string; path: string }
  /** While nothing else happens it is repeated, with how long the wait has lasted. */
  | { type: "waiting"; on: WaitingOn; forMs?: number }
  /** A verdict of Codex's reviewer agent, which decides approvals in the user's place. */
  | {
      type: "review";
      status: string;
      toolCallId?: string;
      risk?: string;
      rationale?: string;
      subAgent?: string;
    }
  | { type: "compaction"; phase: "start"; itemId: string; trigger: CompactionReport["trigger"] }
  | ({ type: "compaction"; phase: "end"; itemId: string } & CompactionReport)
  | { type: "hook"; phase: "start" | "end"; name: string; status: string; subAgent?: string }
  | { type: "usage"; usage: Usage }
  /** `lasting`: it still matters after the turn, so show it where the user will find it. */
  | { type: "notice"; message: string; lasting?: boolean };
