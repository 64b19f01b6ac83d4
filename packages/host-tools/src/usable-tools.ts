// Turns a tool, however it was written, into a `Tool` that Codex accepts. Codex refuses a whole
// thread for one tool that it cannot read, so a bad tool is left out here.
import { CodexError, messageOf } from "@codex-harness/protocol";
import { declaredToolName, LONGEST_NAME, LONGEST_NAMESPACE } from "./names.ts";
import { namespaceOf } from "./namespaces.ts";
import { normalizeSchema } from "./schema/normalize.ts";
import { isStandardSchema, jsonSchemaOf, type StandardSchema } from "./schema/standard-schema.ts";
import { acceptsObject } from "./schema/tool-parameters.ts";
import {
  type AnyTool,
  type HostTool,
  type Tool,
  type ToolDefinition,
  withCheckedArguments,
} from "./tool.ts";

export type UsableTool = Tool & Pick<HostTool, "schemaVaries" | "gatesItself">;

/** Replaces a schema before it is used, as `adaptZodSchema` does. */
export type SchemaAdapter = (schema: object) => object;

/** In plain JavaScript, a tool may have any of these fields, or none. */
type Written = Partial<Tool & HostTool & ToolDefinition<StandardSchema>> & {
  needsApproval?: unknown;
};

interface Implementation {
  schema: object;
  run: Tool["call"];
  /** The code checks its arguments against a JSON Schema itself. */
  checksItself: boolean;
}

interface Parameters {
  json: object;
  /** The schema is not of an object, so the model gives its value as `{ value }`. */
  isWrapped: boolean;
}

const NO_PARAMETERS = { type: "object", properties: {} };

/** By the schema as given. A host passes the same ones for every turn. */
const knownParameters = new WeakMap<object, Parameters>();

/**
 * The tools that can be offered, and a notice for each of the others. Of several with the same
 * `keyOf`, the first is kept.
 */
export function usableTools(
  all: readonly AnyTool[],
  {
    keyOf = pathOf,
    adaptSchema,
  }: { keyOf?(tool: Tool): string; adaptSchema?: SchemaAdapter | undefined } = {},
): { tools: UsableTool[]; notices: string[] } {
  const tools = new Map<string, UsableTool>();
  const notices: string[] = [];
  for (const tool of all) {
    try {
      const usable = usableTool(tool, adaptSchema);
      const key = keyOf(usable);
      if (tools.has(key)) throw invalid("An earlier tool has the same name.");
      tools.set(key, usable);
    } catch (error) {
      notices.push(`The tool ${JSON.stringify(tool?.name)} was left out. ${messageOf(error)}`);
    }
  }
  return { tools: [...tools.values()], notices };
}

/** The tool with the JSON Schema of an object, and a `call` that checks the arguments. Throws `invalid`. */
export function usableTool(tool: AnyTool, adaptSchema?: SchemaAdapter): UsableTool {
  const written: Written = Object(tool);
  const { name, description, namespace, deferLoading, schemaVaries, gatesItself } = written;
  const directOnly = written.directOnly || written.catalogMode === "direct-only";
  if (typeof name !== "string" || !name) throw invalid("It has no name.");
  if (declaredToolName(name).length > LONGEST_NAME)
    throw invalid(`Its name is over ${LONGEST_NAME} characters long, counting any escapes.`);
  if (namespace && namespaceOf({ namespace }).length > LONGEST_NAMESPACE)
    throw invalid(`Its namespace is over ${LONGEST_NAMESPACE} characters long.`);
  // Other libraries ask a person before they run such a tool, and here it would run unasked.
  if (written.needsApproval)
    throw invalid(
      'Its "needsApproval" has no effect here. Return requireApproval from a before_tool_call hook in its place.',
    );

  const { schema: given, run, checksItself } = implementationOf(written);
  const schema = adaptSchema?.(given) ?? given;
  const { json, isWrapped } = parametersOf(schema);
  const call = checksItself && !isStandardSchema(schema) ? run : withCheckedArguments(schema, run);
  return {
    name,
    description: typeof description === "string" ? description : "",
    namespace,
    deferLoading,
    directOnly,
    schemaVaries,
    gatesItself,
    inputSchema: json,
    call: isWrapped ? (args, context) => call(Object(args).value, context) : call,
  };
}

/** A tool may be an instance of a class, whose other methods can have any of these names. */
function implementationOf(tool: Written): Implementation {
  const { input, parameters, inputSchema, call, execute, run } = tool;
  if (typeof call === "function" && inputSchema)
    return { schema: inputSchema, run: call.bind(tool), checksItself: true };
  const code = execute ?? run ?? call;
  if (typeof code !== "function") throw invalid('It has no "run" or "execute" function.');
  // MCP and the AI SDK write `inputSchema` beside `execute`.
  const schema = parameters ?? inputSchema ?? input ?? NO_PARAMETERS;
  return { schema, run: code.bind(tool), checksItself: false };
}

function parametersOf(schema: object): Parameters {
  const known = knownParameters.get(schema);
  if (known) return known;
  const json = jsonSchemaOf(schema);
  const normalized = normalizeSchema(json);
  const { $defs, ...value } = normalized;
  const parameters = acceptsObject(normalized)
    ? { json, isWrapped: false }
    : {
        json: { type: "object", properties: { value }, required: ["value"], $defs },
        isWrapped: true,
      };
  // `true` is a schema too, but cannot be a key.
  if (Object(schema) === schema) knownParameters.set(schema, parameters);
  return parameters;
}

function pathOf(tool: Tool): string {
  return `${namespaceOf(tool)}/${tool.name}`;
}

function invalid(message: string): CodexError {
  return new CodexError("invalid", message);
}
