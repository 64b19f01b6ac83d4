export { type AnyTool, type HostTool, tool } from "@codex-harness/host-tools";
export {
  checkHooks,
  type HookContext,
  type HookEvents,
  hookLikeNames,
  type HookName,
  type Hooks,
  inheritedNames,
  type WebSearch,
  whyNotAnObject,
} from "@codex-harness/policy";
export type { Mode, SandboxPolicy } from "@codex-harness/sandbox";
export type {
  BranchBinding,
  BranchReport,
  BranchRequest,
  SupervisionCall,
  Supervisor,
} from "@codex-harness/supervision";
export { describeImage, type ImageQuestion } from "./describe-image.ts";
export { createHarness, type Harness, type HarnessParts, type SessionBinding } from "./harness.ts";
export type { Host, Limits, SessionRequest, TurnRequest } from "./host/host.ts";
export { openHarness, type OpenHarnessOptions } from "./open-harness.ts";
export type * from "./prompt/instructions.ts";
export { resolveSettings, type Settings, type SettingsContext } from "./settings/resolve.ts";
export { settingsSchema } from "./settings/schema.ts";
export { describeUnknownKeys, suggestion } from "./settings/unknown-keys.ts";
export type { Inbox, InboxOptions } from "./inbox/inbox.ts";
export type { QueueMode } from "./inbox/machine.ts";
export type { ThreadDetails } from "./session/details.ts";
export { usersWords } from "./prompt/build-prompt.ts";
