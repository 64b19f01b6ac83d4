export { examineSetup, type SetupReport } from "./examine-setup.ts";
export type { SandboxRequest } from "./plan-sandbox.ts";
export {
  type Mode,
  type NamedSettings,
  PRESETS,
  type SandboxLimits,
  type SandboxPolicy,
} from "./policy/sandbox-policy.ts";
export { type PrepareOptions, prepareSandbox, type ThreadSandbox } from "./thread-sandbox.ts";
