import { QUESTIONS_CONFIG } from "@codex-harness/approval-bridge";
import { CodexError } from "@codex-harness/client";
import type { HookName as RelayHookName } from "@codex-harness/hook-relay";
import { checkHooks } from "./hooks/check-hooks.ts";
import { HookRunner } from "./hooks/hook-runner.ts";
import type { Hooks } from "./hooks/hooks.ts";
import { applyRecordHooks, type StoredRecord } from "./hooks/record-hooks.ts";
import { matchingEverywhere } from "./redaction/redact-pattern.ts";
import {
  configForList,
  type NativeToolList,
  needsChecking,
  problemWithToolName,
  type ToolLimits,
  withinLimits,
} from "./tools/native-tools.ts";
import { type WebSearch, webSearchConfig } from "./tools/web-search.ts";

type NativeEvent =
  | "pre_tool_use"
  | "post_tool_use"
  | "permission_request"
  | "before_agent_finalize";

export interface PolicyOptions {
  /** The thread's working folder. */
  cwd: string;
  /** The caller's name for the conversation. Hooks get it in their context. */
  sessionKey?: string | undefined;
  /** One plugin's hooks, or several in the order that they run. */
  hooks?: Hooks | readonly Hooks[] | undefined;
  /** Their matches are removed from tools' results. */
  redact?: readonly RegExp[] | undefined;
  nativeTools?: NativeToolList | undefined;
  /** Takes tools away whatever `nativeTools` allows. */
  limits?: ToolLimits | undefined;
  webSearch?: WebSearch | undefined;
  /** The only ChatGPT connectors that the thread may have. Without a list, Codex's config decides. */
  connectors?: readonly string[] | undefined;
  /** Which of Codex's events reach the hooks. By default all but `permission_request`. */
  events?: readonly NativeEvent[] | undefined;
  /** Whether the turn will have an `approve`. It matters only with the event `permission_request`. */
  canApprove?: boolean | undefined;
  /** Whether the turn will have an `ask`. Otherwise the model can put questions only in plan mode. */
  canAsk?: boolean | undefined;
}

/** What Codex takes only when it loads a thread. */
export interface LoadRequirements {
  cwd: string;
  /** Codex's hooks to install. With none, nothing is relayed. */
  relayHooks: RelayHookName[];
  keepWebSearch: boolean;
  connectors: readonly string[] | undefined;
  config: Record<string, unknown>;
  /** The part of `config` that takes tools away. */
  toolSwitches: Record<string, unknown>;
}

/** What the hooks of a running turn need to know. */
export interface TurnRules {
  sessionKey: string;
  runner: HookRunner;
  patterns: readonly RegExp[];
  nativeTools: NativeToolList;
  /** Where Codex's own tools meet `before_tool_call`. */
  gateAt: "preToolUse" | "permissionRequest" | undefined;
  observesNativeTools: boolean;
}

/** A policy, worked out before its thread is loaded. It is cheap enough to make for each turn. */
export interface PolicyPlan {
  /** A loaded thread can run a turn under any plan with the fingerprint that it was opened with. */
  readonly fingerprint: string;
  /** Whether tools' results are redacted. If so, keep the raw wire out of any log. */
  readonly redacts: boolean;
  /** For the user, if the options keep a blocking hook from seeing every call. */
  readonly warning: string | undefined;
  /** For the model, if the policy changes how its tools behave. */
  readonly instructions: string | undefined;
  /**
   * Passes a record through the hooks that decide what is stored, and resolves with nothing if one
   * blocks it. It is here, and not on a turn, because earlier turns are also stored as a thread loads.
   */
  readonly prepareRecord: <Stored extends StoredRecord>(
    record: Stored,
  ) => Promise<Stored | undefined>;
  readonly load: LoadRequirements;
  readonly rules: TurnRules;
}

const DEFAULT_EVENTS: NativeEvent[] = ["pre_tool_use", "post_tool_use", "before_agent_finalize"];

const UNSEEN_CALLS_WARNING =
  'nativeHookRelay.events lacks "pre_tool_use", so Codex\'s own tools can run unseen by before_tool_call.';

const HELD_OUTPUT_INSTRUCTIONS =
  "A command's output is shown only once it, and all that it started, has exited. Run a server as: ( its command ) >file 2>&1 &";

/** Throws with the kind `invalid` on a mistyped hook or tool name, which would otherwise enforce nothing. */
export function planPolicy(options: PolicyOptions): PolicyPlan {
  const { cwd, sessionKey = "", events = DEFAULT_EVENTS, redact = [], connectors } = options;
  const hookSets = [options.hooks ?? []].flat().map(checkHooks);
  const runner = new HookRunner(hookSets, { sessionKey, cwd });
  const nativeTools = withinLimits(checkToolNames(options.nativeTools ?? {}), options.limits ?? {});
  const redacts = redact.length > 0 || runner.has("redact_tool_result");

  const hasGate = runner.has("before_tool_call");
  const relaysPermission =
    events.includes("permission_request") && (hasGate || options.canApprove === true);
  let gateAt: TurnRules["gateAt"];
  if (hasGate && events.includes("pre_tool_use")) gateAt = "preToolUse";
  else if (hasGate && relaysPermission) gateAt = "permissionRequest";

  const needed: Record<RelayHookName, boolean> = {
    preToolUse: gateAt === "preToolUse" || needsChecking(nativeTools),
    postToolUse: redacts,
    permissionRequest: relaysPermission,
    afterCompaction: runner.has("review_compaction"),
    stop: events.includes("before_agent_finalize") && runner.has("before_agent_finalize"),
  };
  const toolSwitches = configForList(nativeTools);
  const load: LoadRequirements = {
    cwd,
    relayHooks: (Object.keys(needed) as RelayHookName[]).filter((name) => needed[name]),
    keepWebSearch: gateAt !== "preToolUse" || nativeTools.allow?.includes("web_search") === true,
    connectors,
    config: {
      ...webSearchConfig(options.webSearch),
      ...toolSwitches,
      ...(options.canAsk && QUESTIONS_CONFIG),
    },
    toolSwitches,
  };
  return {
    fingerprint: JSON.stringify(load),
    redacts,
    warning: hasGate && gateAt !== "preToolUse" ? UNSEEN_CALLS_WARNING : undefined,
    instructions: redacts ? HELD_OUTPUT_INSTRUCTIONS : undefined,
    prepareRecord: (record) => applyRecordHooks(runner, record),
    load,
    rules: {
      sessionKey,
      runner,
      patterns: redact.map(matchingEverywhere),
      nativeTools,
      gateAt,
      observesNativeTools: events.includes("post_tool_use"),
    },
  };
}

function checkToolNames(list: NativeToolList): NativeToolList {
  for (const name of [...(list.allow ?? []), ...(list.deny ?? [])]) {
    const problem = problemWithToolName(name);
    if (problem) throw new CodexError("invalid", `nativeTools names "${name}": ${problem}`);
  }
  return list;
}
