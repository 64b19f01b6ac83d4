export { createPolicyEngine, type PolicyEngine } from "./engine.ts";
export { checkHooks, hookLikeNames } from "./hooks/check-hooks.ts";
export {
  HOOK_NAMES,
  type HookContext,
  type HookEvents,
  type HookName,
  type Hooks,
  type PromptAddition,
  type ToolCallEvent,
  type ToolCallVerdict,
  type ToolResultEvent,
  type TranscriptMessage,
} from "./hooks/hooks.ts";
export { inheritedNames, nameMeant, whyNotAnObject } from "./hooks/object-shape.ts";
export { planPolicy, type PolicyOptions, type PolicyPlan } from "./plan.ts";
export { problemWithPattern } from "./redaction/redact-pattern.ts";
export type { OpenOptions, ThreadPolicy } from "./thread-policy.ts";
export { isIgnoredConfigError } from "./tools/config-proof.ts";
export { type NativeToolList, problemWithToolName, type ToolLimits } from "./tools/native-tools.ts";
export { configWithoutNativeTools } from "./tools/no-native-tools.ts";
export type { WebSearch } from "./tools/web-search.ts";
export type { GuardedTool, TurnPolicy, TurnPolicyOptions } from "./turn-policy.ts";
