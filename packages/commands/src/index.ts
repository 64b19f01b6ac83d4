export { type Command, type CommandName, COMMANDS } from "./catalogue.ts";
export { type Check, check, checkCodex } from "./checks.ts";
export type { Context, Report } from "./command.ts";
export { history, search, sessions } from "./history-commands.ts";
export { help, runCommand } from "./run-command.ts";
export { ACTIVITY_NAMES, contextFill, duration, trace } from "./trace.ts";
export * as supervise from "./supervise-commands.ts";
