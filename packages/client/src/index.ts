export {
  type AnyTool,
  declarationOf,
  declaredToolName,
  DISPATCHER_NAME,
  DISPATCHER_SERVER,
  ownToolNameInHook,
  parseExactly,
  resultForModel,
  type StandardSchema,
  type Tool,
  tool,
  type ToolContent,
  type ToolContext,
  type ToolDefinition,
  toolDispatcher,
  type ToolResult,
  toolResultOf,
  usableTool,
} from "@codex-harness/host-tools";
export { withoutCitations } from "./citations.ts";
export { isArchivedError, isUnloadedError, lacksSavedProfile } from "./classify.ts";
export type { Codex } from "./codex/codex.ts";
export { connect, type ConnectOptions } from "./codex/connect.ts";
export type { ProviderTimeouts } from "./connection/connection.ts";
export type { Handler, HandlerContext, Handlers } from "./connection/handlers.ts";
export type { ChatGptTokens, Credential } from "./connection/login.ts";
export type { PagedMethod, RowOf } from "./rpc/paging.ts";
export type { RequestOptions } from "./rpc/requests.ts";
export type { CodexWarning } from "./connection/warnings.ts";
export type { WireFrame } from "./rpc/wire-frame.ts";
export {
  CodexError,
  type ErrorKind,
  type Failure,
  isLost,
  messageOf,
  type Reached,
  toFailure,
} from "./errors.ts";
export { findCodex } from "./find-codex.ts";
export { createPool, type Lease, type Pool } from "./codex/pool.ts";
export { fallbackCauseOf } from "./error-prose.ts";
export type {
  RunOptions,
  StartThreadOptions,
  ThreadOptions,
  TurnSettings,
} from "./thread/options.ts";
export { rolloutTail } from "./history/rollout-file.ts";
export { hasLostHistory, lastCompaction, lastSummary } from "./history/rollout.ts";
export type { Thread } from "./thread/thread.ts";
export type { ThreadDefaults } from "./thread/user-config.ts";
export { deferredTurn, type DeferredTurnContext } from "./turn/deferred-turn.ts";
export type * from "./turn/events.ts";
export { findTurn, type FindTurnOptions } from "./thread/find-turn.ts";
export type { Input, InputPart } from "./turn/input.ts";
export { itemReader } from "./history/turns.ts";
export { joinRetries } from "./history/join-retries.ts";
export type { Answered, Entry, LogEvent, ReadOptions, Turn, TurnResult } from "./turn/turn.ts";
export type { Answers, Approval, Decision, Question } from "./turn/approval.ts";
export { type AskOptions, isTurnEvent } from "./turn/open-turn.ts";
export type { ApprovalPrompt, QuestionPrompt, RequestPrompt } from "./turn/prompts.ts";
export { abortable, retry, within } from "./async.ts";
export { diffLines, toolCallOf, toolOutcomeOf } from "./turn/tool-items.ts";
export { addUsage, NO_USAGE } from "./turn/usage.ts";
export { shellScriptOf } from "./shell-script.ts";
export { storedEvents } from "./turn/stored-events.ts";
export { withUnlistedMessage } from "./history/turns.ts";
export { launcherOf } from "./transport/launch.ts";
