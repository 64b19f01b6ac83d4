// What Codex, and through it the model, is told of the tools when a thread starts.
import { CodexError, type DynamicToolSpec } from "@codex-harness/protocol";
import { declaredToolName } from "./names.ts";
import { namespaceOf } from "./namespaces.ts";
import { normalizeSchema } from "./schema/normalize.ts";
import { declaredParameters } from "./schema/tool-parameters.ts";
import type { AnyTool, Tool } from "./tool.ts";
import { usableTools } from "./usable-tools.ts";

/** Codex refuses a thread whose namespace has a longer one. */
const DESCRIPTION_LENGTH = 1024;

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

export function declareTools(tools: readonly AnyTool[]): DynamicToolSpec[] {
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

export function directOnlyNamespaces(all: readonly AnyTool[]): string[] {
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
