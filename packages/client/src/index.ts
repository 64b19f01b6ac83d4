// Connections
export type { Codex } from "./codex/codex.ts";
export { connect, type ConnectOptions } from "./codex/connect.ts";
export { createPool, type Lease, type Pool } from "./codex/pool.ts";
export type { ProviderTimeouts } from "./connection/connection.ts";
export type { Handler, HandlerContext, Handlers } from "./connection/handlers.ts";
export type { ChatGptTokens, Credential } from "./connection/login.ts";
export type { CodexWarning } from "./connection/warnings.ts";
export { findCodex } from "./find-codex.ts";
export type { PagedMethod, RowOf } from "./rpc/paging.ts";
export type { Request, RequestOptions } from "./rpc/requests.ts";
export type { WireFrame } from "./rpc/wire-frame.ts";

// Threads
export type {
  RunOptions,
  StartThreadOptions,
  ThreadOptions,
  TurnSettings,
} from "./thread/options.ts";
export type { Thread } from "./thread/thread.ts";
export type { ThreadDefaults } from "./thread/user-config.ts";

// Turns
export type { Answers, Approval, Decision, Question } from "./turn/approval.ts";
export { deferredTurn, type DeferredTurnContext } from "./turn/deferred-turn.ts";
export type * from "./turn/events.ts";
export type { Input, InputPart } from "./turn/input.ts";
export { type AskOptions, isTurnEvent } from "./turn/open-turn.ts";
export type { ApprovalPrompt, QuestionPrompt, RequestPrompt } from "./turn/prompts.ts";
export type { Answered, Entry, LogEvent, ReadOptions, Turn, TurnResult } from "./turn/turn.ts";

// Tools
export {
  type AnyTool,
  DISPATCHER_NAME,
  type HostTool,
  type StandardSchema,
  type Tool,
  tool,
  type ToolContent,
  type ToolContext,
  type ToolDefinition,
  toolDispatcher,
  type ToolResult,
} from "@codex-harness/host-tools";

// Stored turns
export { type HistorySource, rolloutTail } from "./history/rollout-file.ts";
export { itemReader } from "./history/turns.ts";
export { findTurn, type FindTurnOptions } from "./thread/find-turn.ts";
export { storedEvents } from "./turn/stored-events.ts";

// Errors
export {
  CodexError,
  type ErrorKind,
  type Failure,
  isLost,
  messageOf,
  type Reached,
  toFailure,
} from "./errors.ts";
