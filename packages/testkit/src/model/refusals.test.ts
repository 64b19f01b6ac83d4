// Codex sends few of these by itself, so the requests are written out.
import { expect, onTestFinished, test } from "vitest";
import { says, startScriptedModel, thinks } from "../index.ts";

const ACCOUNTS = [{ id: "small", models: [{ id: "mini", efforts: ["low"] }] }, { id: "any" }];
const SMALL = { "chatgpt-account-id": "small" };

async function service(step = says("Accepted")) {
  const model = await startScriptedModel([step], { accounts: ACCOUNTS });
  onTestFinished(() => model.close());
  async function post(body, headers = {}) {
    const response = await fetch(`${model.url}/responses`, {
      method: "POST",
      headers,
      body: JSON.stringify({ model: "mini", input: [], ...body }),
    });
    return { status: response.status, text: await response.text() };
  }
  return { model, post };
}

const object = (properties = {}, more = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...more,
});
const output = (schema, strict = true) => ({ text: { format: { strict, schema } } });
const TEXT = { type: "string" };
const ONE_OF = { oneOf: [TEXT] };
const tool = (name, parameters = object()) => ({ type: "function", name, parameters });
const inNamespace = (name, ...tools) => ({ type: "namespace", name, tools });
const call = (name, namespace) => ({ type: "function_call", name, namespace });
const HOST_TOOLS = [inNamespace("host", tool("pay"))];

test.each([
  ["a model that the account lacks", { model: "maxi" }, "'maxi' model is not supported", SMALL],
  ["an effort that the model lacks", { reasoning: { effort: "high" } }, "unsupported_value", SMALL],
  ["parameters that are no object", { tools: [tool("a", TEXT)] }, "invalid_function_parameters"],
  [
    "such parameters in a namespace that the input declares",
    { input: [{ type: "additional_tools", tools: [inNamespace("host", tool("a", TEXT))] }] },
    "invalid_function_parameters",
  ],
  ["an output schema whose root is a list", output({ type: "array" }), "invalid_json_schema"],
  ["oneOf in a property", output(object({ a: ONE_OF })), "'oneOf'"],
  ["oneOf in a list", output(object({ a: { type: "array", items: ONE_OF } })), "'oneOf'"],
  ["oneOf under anyOf", output(object({ a: { anyOf: [ONE_OF] } })), "'oneOf'"],
  ["oneOf in a definition", output(object({}, { $defs: { a: ONE_OF } })), "'oneOf'"],
  ["a property that is not required", output(object({ a: TEXT }, { required: [] })), "Missing 'a'"],
  ["an object that takes any property", output({ type: "object" }), "additionalProperties"],
  [
    "a call without its namespace",
    { tools: HOST_TOOLS, input: [call("pay")] },
    "input[0].namespace",
  ],
  [
    "a function call under the name of code mode's own tool",
    { tools: [{ type: "custom", name: "exec" }], input: [call("exec")] },
    "Missing namespace",
  ],
])("%s is refused, and takes no step of the script", async (_, body, cause, headers) => {
  const { model, post } = await service();
  expect(await post(body, headers)).toEqual({ status: 400, text: expect.stringContaining(cause) });
  expect((await post({})).text).toContain("Accepted");
  expect(model.refused).toEqual([model.requests[0]]);
});

test.each([
  ["the account's model and effort", { reasoning: { effort: "low" } }, SMALL],
  ["any model, for an account with no list", { model: "maxi" }, { "chatgpt-account-id": "any" }],
  ["a strict schema", output(object({ a: { anyOf: [object({ b: TEXT }), { type: "null" }] } }))],
  ["a loose schema that is not called strict", output(ONE_OF, false)],
  ["a call with its namespace", { tools: HOST_TOOLS, input: [call("pay", "host")] }],
  ["a call of a tool that is no longer declared", { tools: HOST_TOOLS, input: [call("gone")] }],
  [
    "a call of a tool that is also declared outside a namespace",
    { tools: [...HOST_TOOLS, tool("pay")], input: [call("pay")] },
  ],
  [
    "a call of a tool in the default namespace",
    { tools: [inNamespace("functions", tool("pay"))], input: [call("pay")] },
  ],
])("%s is accepted", async (_, body, headers) => {
  const { post } = await service();
  expect(await post(body, headers)).toEqual({
    status: 200,
    text: expect.stringContaining("Accepted"),
  });
});

test.each([
  ["ChatGPT account", SMALL, { "chatgpt-account-id": "any" }],
  ["API key", { authorization: "Bearer one" }, { authorization: "Bearer two" }],
])("reasoning is taken back only from the %s that it was made for", async (_, owner, other) => {
  const { model, post } = await service(thinks());
  model.otherwise(says("Accepted"));
  const { text } = await post({}, owner);
  const input = [JSON.parse(/^data: (.*encrypted_content.*)$/m.exec(text)[1]).item];
  expect((await post({ input }, owner)).status).toBe(200);
  expect(await post({ input }, other)).toEqual({
    status: 400,
    text: expect.stringContaining("invalid_encrypted_content"),
  });
});
