// Codex refuses a whole thread for one tool that it cannot read, and the provider every request.
import { CodexError, type DynamicToolSpec, messageOf } from "@codex-harness/protocol";
import { normalizeSchema } from "./schema/normalize.ts";
import { isStandardSchema, jsonSchemaOf, parseWith } from "./schema/standard-schema.ts";
import { acceptsObject, declaredParameters } from "./schema/tool-parameters.ts";
import { declaredNamespace, declaredToolName, LONGEST_NAME, LONGEST_NAMESPACE } from "./names.ts";
import type { Tool } from "./tool.ts";

/** Codex refuses a thread whose namespace has a longer one. */
const DESCRIPTION_LENGTH = 1024;

interface Parameters {
  json: object;
  /** The schema is not of an object, so the model gives its value as `{ value }`. */
  isWrapped: boolean;
}

/** By the schema as given. A host passes the same ones for every turn. */
const knownParameters = new WeakMap<object, Parameters>();

// Outside a namespace, a tool named like a built-in is accepted and the built-in runs instead.
export function namespaceOf({ namespace, directOnly }: Tool): string {
  return declaredNamespace(namespace || (directOnly ? "host_direct" : "host"));
}

/**
 * The tools that can be offered, each with the JSON Schema of an object as its `inputSchema`, and a
 * notice for each of the others.
 */
export function usableTools<T extends Tool>(all: readonly T[]): { tools: T[]; notices: string[] } {
  const tools = new Map<string, T>();
  const notices: string[] = [];
  for (const tool of all) {
    try {
      const usable = usableTool(tool);
      const path = `${namespaceOf(tool)}/${tool.name}`;
      if (tools.has(path)) throw new Error("An earlier tool has the same name.");
      tools.set(path, usable);
    } catch (error) {
      notices.push(`The tool ${JSON.stringify(tool?.name)} was left out. ${messageOf(error)}`);
    }
  }
  return { tools: [...tools.values()], notices };
}

export function usableTool<T extends Tool>(tool: T): T {
  if (typeof tool?.name !== "string" || !tool.name) throw invalid("It has no name.");
  if (declaredToolName(tool.name).length > LONGEST_NAME)
    throw invalid(`Its name is over ${LONGEST_NAME} characters long, counting any escapes.`);
  if (namespaceOf(tool).length > LONGEST_NAMESPACE)
    throw invalid(`Its namespace is over ${LONGEST_NAMESPACE} characters long.`);
  const schema = tool.inputSchema ?? {};
  const { json, isWrapped } = parametersOf(schema);
  const description = typeof tool.description === "string" ? tool.description : "";
  const call: Tool["call"] = async (args, context) => {
    const value: unknown = isWrapped ? Object(args).value : args;
    const isChecked = isStandardSchema(schema);
    return tool.call(
      isChecked ? await parseWith(schema, value, "Invalid arguments") : value,
      context,
    );
  };
  return { ...tool, name: tool.name, description, inputSchema: json, call };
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

/** What the model is shown of a usable tool. `others` are the names of the tools beside it. */
export function declarationOf(
  { name: ownName, description, inputSchema }: Tool,
  others?: readonly string[],
): Pick<Tool, "name" | "description" | "inputSchema"> {
  const name = declaredToolName(ownName, others);
  return {
    name,
    description: name === ownName ? description : `${ownName}: ${description}`,
    inputSchema: declaredParameters(normalizeSchema(inputSchema)),
  };
}

export function declareTools(tools: readonly Tool[]): DynamicToolSpec[] {
  return [...Map.groupBy(usableTools(tools).tools, namespaceOf)].map(([name, members]) => {
    const names = members.map((member) => member.name);
    return {
      type: "namespace",
      name,
      description: describeNamespace(names),
      tools: members.map((member) => ({
        type: "function",
        ...declarationOf(member, names),
        deferLoading: Boolean(member.deferLoading),
      })),
    };
  });
}

export function directOnlyNamespaces(all: readonly Tool[]): string[] {
  const { tools } = usableTools(all);
  const direct = new Set(tools.filter((each) => each.directOnly).map(namespaceOf));
  const stray = tools.find((each) => !each.directOnly && direct.has(namespaceOf(each)));
  if (stray) {
    throw new CodexError(
      "invalid",
      `The tool "${stray.name}" shares a namespace with a direct-only tool. Give them one each.`,
    );
  }
  return [...direct];
}

/** All that the model knows of deferred tools until it searches. */
function describeNamespace(names: string[]): string {
  const whole = `Tools of the host application: ${names.join(", ")}.`;
  if (whole.length <= DESCRIPTION_LENGTH) return whole;
  const more = ", and more.";
  return whole.slice(0, whole.lastIndexOf(",", DESCRIPTION_LENGTH - more.length)) + more;
}

function invalid(message: string): CodexError {
  return new CodexError("invalid", message);
}
