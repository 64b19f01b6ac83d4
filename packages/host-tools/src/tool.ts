// The ways to write a tool. `usable-tools.ts` turns each of them into a `Tool`.
import { CodexError } from "@codex-harness/protocol";
import { parseWith } from "./schema/parse.ts";
import { jsonSchemaOf, type OutputOf, type StandardSchema } from "./schema/standard-schema.ts";

export interface ToolContext {
  /** Aborts when the turn that made the call is stopped or ends. */
  signal: AbortSignal;
  callId: string;
  /** The calling thread, which may be a sub-agent's. */
  threadId: string;
}

export interface ToolDescription {
  name: string;
  description: string;
  /** By default `host`, or `host_direct` for a direct-only tool. A harness chooses for itself. */
  namespace?: string | undefined;
  /** Leaves the tool out of the prompt until the model searches for it. A harness's settings decide this. */
  deferLoading?: boolean | undefined;
  /** Keeps the tool's namespace out of code mode, so that the model calls it directly. */
  directOnly?: boolean | undefined;
}

/** What `tool()` takes. */
export interface ToolDefinition<Input extends StandardSchema> extends ToolDescription {
  input: Input;
  /** Returns text, a `ToolResult`, or any other value to send as JSON. A throw is a failed result. */
  run(input: OutputOf<Input>, context: ToolContext): unknown;
}

/** What `tool()` returns, and the form in which every tool is declared and called. */
export interface Tool extends ToolDescription {
  /** A JSON Schema, or a Standard Schema. With the first, `call` checks its own arguments. */
  inputSchema: object;
  call(args: unknown, context: ToolContext): unknown;
}

/** A tool as many agent libraries write it. */
export interface HostTool {
  name: string;
  description: string;
  /** A JSON Schema or a Standard Schema. Either checks the arguments before `execute`. */
  parameters: object;
  /** Always shown to the model, and kept out of code mode. */
  catalogMode?: "direct-only" | undefined;
  /** Its parameters depend on who is asking. The model keeps those that it has, and is not told of a change. */
  schemaVaries?: boolean | undefined;
  /** `execute` runs the host's `before_tool_call` itself, so the harness does not. */
  gatesItself?: boolean | undefined;
  execute(args: unknown, context: ToolContext): unknown;
}

export type AnyTool = Tool | HostTool | ToolDefinition<StandardSchema>;

/** A tool whose arguments are checked, and typed, by a Standard Schema. */
export function tool<Input extends StandardSchema>(definition: ToolDefinition<Input>): Tool {
  const { input, run: _, ...description } = definition;
  if (!("~standard" in Object(input)))
    throw new CodexError(
      "invalid",
      `The "input" of the tool "${definition.name}" must be a schema of a library such as zod. For a JSON Schema, write { name, description, parameters, execute }.`,
    );
  if (typeof definition.run !== "function")
    throw new CodexError("invalid", `The tool "${definition.name}" has no "run" function.`);
  return {
    ...description,
    inputSchema: jsonSchemaOf(input),
    call: withCheckedArguments(input, definition.run.bind(definition)),
  };
}

export function withCheckedArguments(schema: object, run: Tool["call"]): Tool["call"] {
  return async (args, context) => {
    const parsed = await parseWith(schema, args, "Invalid arguments");
    // The check may take long enough for the turn to be stopped.
    context.signal.throwIfAborted();
    return run(parsed, context);
  };
}
