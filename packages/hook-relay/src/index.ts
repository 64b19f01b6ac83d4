export { MAX_REVISIONS } from "./budgets.ts";
export { withoutHold } from "./held-output.ts";
export type { HookContext, HookName, Installation, RelayHooks, ToolUse } from "./hooks.ts";
export { createHookRelay, type HookRelay, type RelayOptions } from "./relay.ts";
export type { ServedTool } from "./served-tool.ts";
export { shellPatchOf } from "./shell-patch.ts";
