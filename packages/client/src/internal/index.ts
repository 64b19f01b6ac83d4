// Helpers that our other packages share. They are not part of the API, and may change in any release.
export {
  declarationOf,
  declaredToolName,
  DISPATCHER_SERVER,
  ownToolNameInHook,
  parseExactly,
  resultForModel,
  toolResultOf,
  usableTool,
} from "@codex-harness/host-tools";
export { abortable, retry, within } from "../async.ts";
export { withoutCitations } from "../citations.ts";
export { isArchivedError, isUnloadedError, lacksSavedProfile } from "../classify.ts";
export { fallbackCauseOf } from "../error-prose.ts";
export { hasLostHistory, lastCompaction } from "../history/rollout.ts";
export { withUnlistedMessage } from "../history/turns.ts";
export { shellScriptOf } from "../shell-script.ts";
export { launcherOf } from "../transport/launch.ts";
export { diffLines, toolCallOf, toolOutcomeOf } from "../turn/tool-items.ts";
export { addUsage, NO_USAGE } from "../turn/usage.ts";
export { rolloutEndHas } from "../history/rollout-file.ts";
