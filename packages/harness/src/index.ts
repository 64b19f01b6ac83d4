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
export { examineSetup, type SetupReport } from "./codex-setup/examine-setup.ts";
export { describeImage, type ImageQuestion } from "./describe-image.ts";
export { createHarness, type Harness, type HarnessParts, type SessionBinding } from "./harness.ts";
export type { Host, SessionRequest, TurnRequest } from "./host.ts";
export type { Limits, Mode, Policy } from "./policy.ts";
export type * from "./prompt/instructions.ts";
export { resolveSettings, type Settings, type SettingsContext } from "./settings/resolve.ts";
export { settingsSchema } from "./settings/schema.ts";
export { describeUnknownKeys, suggestion } from "./settings/unknown-keys.ts";
export type { Inbox, InboxOptions } from "./steering/inbox.ts";
export type { QueueMode } from "./steering/machine.ts";
export type {
  BranchBinding,
  BranchReport,
  BranchRequest,
  SupervisionCall,
  Supervisor,
} from "./supervision/supervisor.ts";
export type { ThreadDetails } from "./threads/binding.ts";
export { usersWords } from "./prompt/build-prompt.ts";
