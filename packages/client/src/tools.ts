import type {
  DynamicToolCallOutputContentItem,
  DynamicToolNamespaceTool,
  DynamicToolSpec,
} from "@codex-harness/protocol";
import type { z } from "zod";
import { inMiB, LIMITS } from "./budgets.ts";
import type { Handler } from "./connection/handlers.ts";
import { CodexError, messageOf } from "./errors.ts";
import { jsonSchemaOf, parseWith } from "./zod.ts";

export type ToolContent =
  | { type: "text"; text: string }
  /** `data` is base64. */
  | { type: "image"; data: string; mimeType: string };

export interface ToolResult {
  content: ToolContent[];
  isError?: boolean | undefined;
}

export interface ToolContext {
  /** Aborts when the turn that made the call is stopped or ends. */
  signal: AbortSignal;
  callId: string;
  /** The calling thread, which may be a sub-agent's. */
  threadId: string;
}

interface ToolDescription {
  name: string;
  description: string;
  /** By default `host`, or `host_direct` for a direct-only tool. */
  namespace?: string | undefined;
  /** Leaves the tool out of the prompt until the model searches for it. */
  deferLoading?: boolean | undefined;
  /** Keeps the tool's namespace out of code mode, where an image would reach the model as text. */
  directOnly?: boolean | undefined;
}

/** A tool as Codex needs it. `tool()` makes one from a zod schema. */
export interface Tool extends ToolDescription {
  inputSchema: object;
  /** Returns text, a `ToolResult`, or any other value to send as JSON. A throw is a failed result. */
  call(args: unknown, context: ToolContext): unknown;
}

export interface ToolDefinition<Input extends z.ZodType> extends ToolDescription {
  input: Input;
  /** Returns text, a `ToolResult`, or any other value to send as JSON. A throw is a failed result. */
  run(input: z.output<Input>, context: ToolContext): unknown;
}

/** A tool whose arguments are checked, and typed, by a zod schema. */
export function tool<Input extends z.ZodType>(definition: ToolDefinition<Input>): Tool {
  const { input, run: _, ...description } = definition;
  return {
    ...description,
    inputSchema: jsonSchemaOf(input),
    call: async (args, context) =>
      definition.run(await parseWith(input, args, "Invalid arguments"), context),
  };
}

// Outside a namespace, a tool named like a built-in is accepted and the built-in runs instead.
function namespaceOf({ namespace, directOnly }: Tool): string {
  return namespace ?? (directOnly ? "host_direct" : "host");
}

export function declareTools(tools: readonly Tool[]): DynamicToolSpec[] {
  const declare = ({
    name,
    description,
    inputSchema,
    deferLoading = false,
  }: Tool): DynamicToolNamespaceTool => ({
    type: "function",
    name,
    description,
    inputSchema,
    deferLoading,
  });
  return [...Map.groupBy(tools, namespaceOf)].map(([name, members]) => ({
    type: "namespace",
    name,
    description: describeNamespace(members),
    tools: members.map(declare),
  }));
}

/** Codex refuses a thread whose namespace has a longer one. */
const DESCRIPTION_LENGTH = 1024;

/** All that the model knows of deferred tools until it searches. */
function describeNamespace(members: Tool[]): string {
  const whole = `Tools of the host application: ${members.map(({ name }) => name).join(", ")}.`;
  if (whole.length <= DESCRIPTION_LENGTH) return whole;
  const more = ", and more.";
  return whole.slice(0, whole.lastIndexOf(",", DESCRIPTION_LENGTH - more.length)) + more;
}

export function directOnlyNamespaces(tools: readonly Tool[]): string[] {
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

export function toolHandler(tools: readonly Tool[]): Handler<"item/tool/call"> {
  return async ({ namespace, tool: name, arguments: args, callId, threadId }, { signal }) => {
    const target = tools.find((each) => each.name === name && namespaceOf(each) === namespace);
    if (!target) return undefined;
    const { content, isError } = await resultForModel(() =>
      target.call(args, { signal, callId, threadId }),
    );
    return { success: !isError, contentItems: content.map(toWire) };
  };
}

/** Runs a tool's code, and gives the result as the model is to read it. */
export async function resultForModel(run: () => unknown): Promise<ToolResult> {
  const { content, isError } = withinLimit(await toolResultOf(run));
  // The model is shown the content and never `isError`, so a failure must be put in words.
  const label: ToolContent[] = isError ? [{ type: "text", text: "Error: the tool failed." }] : [];
  return { content: [...label, ...content], isError };
}

function withinLimit(result: ToolResult): ToolResult {
  const bytes = result.content.reduce(
    (sum, part) => sum + Buffer.byteLength(part.type === "text" ? part.text : part.data),
    0,
  );
  if (bytes <= LIMITS.toolResultBytes) return result;
  const text = `It ran, but its result of ${bytes} bytes is over the limit of ${inMiB(LIMITS.toolResultBytes)}. Ask for less.`;
  return { content: [{ type: "text", text }], isError: true };
}

/** Runs a tool's code, and gives whatever it returns or throws as a `ToolResult`. */
export async function toolResultOf(run: () => unknown): Promise<ToolResult> {
  try {
    const value = await run();
    if (isToolResult(value)) return value;
    return {
      content: [
        {
          type: "text",
          text: typeof value === "string" ? value : (JSON.stringify(value) ?? "Done."),
        },
      ],
    };
  } catch (error) {
    return { content: [{ type: "text", text: messageOf(error) }], isError: true };
  }
}

function isToolResult(value: unknown): value is ToolResult {
  const content = (value as Partial<ToolResult> | undefined)?.content;
  return (
    Array.isArray(content) &&
    content.every((part) =>
      part?.type === "text" ? typeof part.text === "string" : part?.type === "image" && part.data,
    )
  );
}

function toWire(part: ToolContent): DynamicToolCallOutputContentItem {
  return part.type === "text"
    ? { type: "inputText", text: part.text }
    : { type: "inputImage", imageUrl: `data:${part.mimeType};base64,${part.data}` };
}
