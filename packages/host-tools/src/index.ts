// Defining tools and output schemas.
export type { ToolContent, ToolResult } from "./result.ts";
export type { StandardSchema } from "./schema/standard-schema.ts";
export {
  type AnyTool,
  type HostTool,
  type Tool,
  tool,
  type ToolContext,
  type ToolDefinition,
} from "./tool.ts";

// Declaring tools to Codex, and answering its calls.
export { toolHandler } from "./call-handler.ts";
export { declarationOf, declareTools, directOnlyNamespaces } from "./declarations.ts";
export { declaredToolName, ownToolName, ownToolNameInHook } from "./names.ts";
export { resultForModel, toolResultOf } from "./result.ts";
export { ScriptImages } from "./script-images.ts";
export { usableTool, usableTools } from "./usable-tools.ts";

// Changing the tools of a thread that has started.
export { hasDispatcher, type ToolDigests, toolDigests } from "./changes.ts";
export {
  dispatchedCall,
  DISPATCHER_NAME,
  DISPATCHER_SERVER,
  toolDispatcher,
} from "./dispatcher.ts";
export { checkNamespace } from "./namespaces.ts";
export { type OfferedTool, type OfferOptions, type ThreadTools, ToolOffer } from "./offer.ts";

// Asking for a structured answer, and reading it.
export { type AnswerFormat, answerFormat, outputSchemaOf, parseOutput } from "./output.ts";
export { parseExactly } from "./schema/exact-json.ts";
export { jsonSchemaOf } from "./schema/standard-schema.ts";
