// Only the caller's own schemas are called, so importing the client loads no schema library.
import { CodexError, messageOf } from "@codex-harness/protocol";

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type Verdict<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | { readonly issues: readonly Issue[] };

/** A schema of zod, ArkType, Valibot or any other library that follows standardschema.dev. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly validate: (value: unknown) => Verdict<Output> | Promise<Verdict<Output>>;
    readonly types?: { readonly output: Output } | undefined;
    readonly jsonSchema?: {
      readonly input: (options: {
        target: "draft-2020-12";
        libraryOptions?: Record<string, unknown>;
      }) => object;
    };
    readonly vendor: string;
  };
}

export type OutputOf<Schema extends StandardSchema> =
  Schema extends StandardSchema<infer Output> ? Output : never;

/** The result of `z.toJSONSchema` has a hidden `~standard` too, but is meant as a JSON Schema. */
export function isStandardSchema(schema: unknown): schema is StandardSchema {
  return "~standard" in Object(schema) && typeof Object(schema).$schema !== "string";
}

/** Marks what the AI SDK's `jsonSchema()` returns. */
const AI_SDK_WRAPPER = Symbol.for("vercel.ai.schema");

/** zod strips keys that it does not know, so the model is told not to write any. */
const ZOD_OPTIONS = {
  override({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
    if (jsonSchema.type === "object") jsonSchema.additionalProperties ??= false;
  },
};

/** A schema that has none of these says nothing about its value. */
const KEYWORD =
  /^(type|properties|required|(additional|pattern|unevaluated)Properties|propertyNames|items|prefixItems|(any|one|all)Of|not|if|enum|const|\$ref|pattern|format|(min|max)(imum|Items|Length|Properties))$/;
const REMARK =
  /^(\$\w+|x-.*|title|description|default|examples|definitions|nullable|strict|deprecated|readOnly)$/;

/** A validator ignores keys that it does not know, so what merely holds a schema would pass any value. */
function requireJsonSchema(schema: object): object {
  const { then, type } = Object(schema);
  if (typeof then === "function")
    throw new CodexError("invalid", "The schema is a Promise that was not awaited.");
  const entries = Object.entries(Object(schema));
  const field = entries.find(([, value]) => isStandardSchema(value));
  if (field && typeof type !== "string")
    throw new CodexError(
      "invalid",
      `The schema is a plain object of fields, such as "${field[0]}". Wrap it, as in z.object({ … }).`,
    );
  const stray = entries.find(([key]) => !REMARK.test(key));
  if (stray && !entries.some(([key]) => KEYWORD.test(key)))
    throw new CodexError(
      "invalid",
      `The schema has "${stray[0]}", but no keyword of JSON Schema. Give the schema itself, as in { type: "object", properties: { … } }.`,
    );
  return schema;
}

/** The JSON Schema of what the model must write. One that is a JSON Schema already is returned as it is. */
export function jsonSchemaOf(schema: object): object {
  if (Object(schema)[AI_SDK_WRAPPER]) return jsonSchemaOf(Object(schema).jsonSchema);
  if (!isStandardSchema(schema)) return requireJsonSchema(schema);
  const { jsonSchema, vendor } = schema["~standard"];
  if (!jsonSchema)
    throw new CodexError(
      "invalid",
      `This ${vendor} schema cannot describe itself to the model, as it has no "~standard.jsonSchema". Use zod 4.2 or later, wrap a Valibot schema in toStandardJsonSchema, or convert it to a JSON Schema.`,
    );
  try {
    const options = vendor === "zod" && { libraryOptions: ZOD_OPTIONS };
    const converted = jsonSchema.input({ target: "draft-2020-12", ...options });
    const { $schema: _, ...json } = converted as Record<string, unknown>;
    return json;
  } catch (cause) {
    throw new CodexError("invalid", `Use a schema that JSON can express: ${messageOf(cause)}`, {
      cause,
    });
  }
}
