import { CodexError } from "@codex-harness/protocol";
import {
  jsonSchemaOf,
  type OutputOf,
  parseWith,
  type StandardSchema,
} from "./schema/standard-schema.ts";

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
  /** Keeps the tool's namespace out of code mode, so that the model calls it directly. */
  directOnly?: boolean | undefined;
}

/** A tool as Codex needs it. `tool()` makes one from a schema of a library such as zod. */
export interface Tool extends ToolDescription {
  /** A JSON Schema, or a Standard Schema. Only the second checks the arguments. */
  inputSchema: object;
  /** Returns text, a `ToolResult`, or any other value to send as JSON. A throw is a failed result. */
  call(args: unknown, context: ToolContext): unknown;
}

export interface ToolDefinition<Input extends StandardSchema> extends ToolDescription {
  input: Input;
  /** Returns text, a `ToolResult`, or any other value to send as JSON. A throw is a failed result. */
  run(input: OutputOf<Input>, context: ToolContext): unknown;
}

/** A tool whose arguments are checked, and typed, by a Standard Schema. */
export function tool<Input extends StandardSchema>(definition: ToolDefinition<Input>): Tool {
  const { input, run: _, ...description } = definition;
  if (!("~standard" in Object(input)))
    throw new CodexError(
      "invalid",
      `The "input" of the tool "${definition.name}" must be a schema of a library such as zod. For a JSON Schema, write { name, description, inputSchema, call }.`,
    );
  return {
    ...description,
    inputSchema: jsonSchemaOf(input),
    call: async (args, context) =>
      definition.run(
        (await parseWith(input, args, "Invalid arguments")) as OutputOf<Input>,
        context,
      ),
  };
}
