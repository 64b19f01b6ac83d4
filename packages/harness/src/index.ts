export type { ThreadDetails } from "./binding.ts";
export { createHarness, type Harness, type HarnessParts } from "./harness.ts";
export type { Host, HostTool, TurnRequest } from "./host.ts";
export { type Limits, type Mode, type Policy, PRESETS } from "./policy.ts";
export { resolveSettings, type Settings, type SettingsContext } from "./settings/resolve.ts";
export { settingsSchema } from "./settings/schema.ts";
export { checkHooks } from "./hooks/hook-runner.ts";
export type { HookContext, HookEvents, HookName, Hooks } from "./hooks/hooks.ts";
