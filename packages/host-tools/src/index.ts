export { toolHandler } from "./call-handler.ts";
export {
  declarationOf,
  declareTools,
  directOnlyNamespaces,
  usableTool,
  usableTools,
} from "./declarations.ts";
export {
  dispatchedCall,
  DISPATCHER_NAME,
  DISPATCHER_SERVER,
  toolDispatcher,
} from "./dispatcher.ts";
export { declaredToolName, ownToolName, ownToolNameInHook } from "./names.ts";
export { resultForModel, type ToolContent, type ToolResult, toolResultOf } from "./result.ts";
export { parseExactly } from "./schema/exact-json.ts";
export { normalizeSchema } from "./schema/normalize.ts";
export {
  isStandardSchema,
  jsonSchemaOf,
  parseWith,
  type StandardSchema,
} from "./schema/standard-schema.ts";
export { type StrictOutput, strictOutput } from "./schema/strict-output.ts";
export { ScriptImages } from "./script-images.ts";
export { type Tool, tool, type ToolContext, type ToolDefinition } from "./tool.ts";
