import { messageOf, type TurnResult } from "@codex-harness/client";

/** Kept, since a host's module hooks can make even a repeated `import` slow. */
let library: Promise<typeof import("@cfworker/json-schema")> | undefined;

/** What is wrong with a value, in words, or "" if it fits. */
export async function violations(schema: object, value: unknown): Promise<string> {
  const { Validator } = await (library ??= import("@cfworker/json-schema"));
  // The validator writes on the schema that it is given.
  const { errors } = new Validator(JSON.parse(JSON.stringify(schema)), "2019-09").validate(value);
  return errors.map(({ error }) => error).join(" ");
}

/** Fails a completed turn whose answer does not fit. Not every provider enforces a schema. */
export async function checkAnswer(result: TurnResult, schema?: object): Promise<TurnResult> {
  if (!schema || result.status !== "completed") return result;
  const check = async (): Promise<string> => violations(schema, JSON.parse(result.text));
  const problem = await check().catch(messageOf);
  if (!problem) return result;
  const message = `The answer is not the JSON that the output schema asks for. ${problem}`;
  return { ...result, status: "failed", error: { kind: "invalid", message } };
}
