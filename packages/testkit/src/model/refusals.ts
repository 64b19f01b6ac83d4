// What OpenAI's service refuses with a 400. These rules come from its documentation and from public
// reports, and `pnpm live` tries on a real account what we send to satisfy them.
import { type Account, modelsOf } from "../chatgpt/account.ts";
import { ownerOf } from "./encryption.ts";
import type { ModelRequest } from "./request.ts";

/** The body of a 400. ChatGPT's backend words some of its own as `detail`. */
export type Refusal =
  | { error: { type: string; message: string; param: string | null; code: string | null } }
  | { detail: string };

interface Declaration {
  type: string;
  name?: string;
  parameters?: Schema;
  tools?: Declaration[];
}

interface Schema {
  type?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: unknown;
  oneOf?: unknown;
  anyOf?: Schema[];
  items?: Schema;
  $defs?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
}

export function refusalOf(request: ModelRequest, account?: Account): Refusal | undefined {
  return (
    (account && unavailableModel(request, account)) ??
    badParameters(request) ??
    badOutputSchema(request) ??
    missingNamespace(request) ??
    foreignEncryption(request)
  );
}

function invalid(message: string, param: string | null, code: string | null = null): Refusal {
  return { error: { type: "invalid_request_error", message, param, code } };
}

function unavailableModel({ model, body }: ModelRequest, account: Account): Refusal | undefined {
  const models = modelsOf(account);
  if (!models) return undefined;
  const efforts = models.find(({ id }) => id === model)?.efforts;
  if (!efforts)
    return {
      detail: `The '${model}' model is not supported when using Codex with a ChatGPT account.`,
    };
  const effort = (body.reasoning as { effort?: string } | undefined)?.effort;
  if (!effort || efforts.includes(effort)) return undefined;
  const message = `Unsupported value: '${effort}' is not supported with the '${model}' model.`;
  return invalid(message, "reasoning.effort", "unsupported_value");
}

/** Every tool that the request declares, up front or in its input, with its namespace if it has one. */
function declaredTools({
  body,
}: ModelRequest): (Declaration & { namespace?: string | undefined })[] {
  const lists = [body, ...body.input].map(({ tools }) => (tools ?? []) as Declaration[]);
  return lists
    .flat()
    .flatMap((tool) =>
      tool.type === "namespace"
        ? (tool.tools ?? []).map((member) => ({ ...member, namespace: tool.name }))
        : tool,
    );
}

function badParameters(request: ModelRequest): Refusal | undefined {
  const bad = declaredTools(request).find(
    ({ type, parameters }) => type === "function" && parameters?.type !== "object",
  );
  if (!bad) return undefined;
  const message = `Invalid schema for function '${bad.name}': schema must be a JSON Schema of 'type: "object"'.`;
  return invalid(message, "tools", "invalid_function_parameters");
}

function badOutputSchema({ body }: ModelRequest): Refusal | undefined {
  const format = (body.text as { format?: { strict?: boolean; schema?: Schema } })?.format;
  if (!format?.strict || !format.schema) return undefined;
  const problem =
    format.schema.type === "object"
      ? notStrict(format.schema)
      : `schema must be a JSON Schema of 'type: "object"'`;
  if (!problem) return undefined;
  const message = `Invalid schema for response_format: ${problem}.`;
  return invalid(message, "text.format.schema", "invalid_json_schema");
}

function notStrict(schema: Schema): string | undefined {
  const { properties = {}, required = [], anyOf = [], items = [], $defs, definitions } = schema;
  if (schema.oneOf) return "'oneOf' is not permitted";
  if (schema.type === "object" && schema.additionalProperties !== false)
    return "'additionalProperties' is required to be supplied and to be false";
  const optional = Object.keys(properties).find((name) => !required.includes(name));
  if (optional) return `'required' must include every key in properties. Missing '${optional}'`;
  const inner = [properties, { ...$defs, ...definitions }].flatMap(Object.values);
  return [...inner, ...anyOf, items].flat().map(notStrict).find(Boolean);
}

function missingNamespace(request: ModelRequest): Refusal | undefined {
  const declared = Map.groupBy(declaredTools(request), ({ name }) => name);
  const index = request.body.input.findIndex(
    ({ type, name, namespace }) =>
      type === "function_call" &&
      !namespace &&
      // `functions` is the namespace of a call that names none.
      declared
        .get(String(name))
        ?.every(
          (tool) => (tool.namespace ?? "functions") !== "functions" || tool.type !== "function",
        ),
  );
  if (index < 0) return undefined;
  const message = `Missing namespace for function_call '${String(request.body.input[index]?.name)}'. It does not exist in the default namespace.`;
  return invalid(message, `input[${index}].namespace`);
}

function foreignEncryption({ body, account }: ModelRequest): Refusal | undefined {
  const foreign = body.input.find(
    (item) => (ownerOf(item.encrypted_content) ?? account) !== account,
  );
  if (!foreign) return undefined;
  const message = `The encrypted content for item ${String(foreign.id)} could not be verified.`;
  return invalid(message, null, "invalid_encrypted_content");
}
