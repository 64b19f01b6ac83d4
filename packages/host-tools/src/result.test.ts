import { PIXEL_PNG } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { resultForModel } from "./result.ts";

const IMAGE = { type: "image", data: PIXEL_PNG, mimeType: "image/png" };
const text = (words) => ({ type: "text", text: words });
const circular = { a: 1 };
circular.self = circular;

class Account {
  #balance = 7;
  get balance() {
    return this.#balance;
  }
}

test.each([
  ["a Map", new Map([["a", new Set([1, 2])]]), '{"a":[1,2]}'],
  ["a Map with other keys", new Map([[1, "a"]]), '[[1,"a"]]'],
  ["a BigInt", { id: 9007199254740993n }, '{"id":9007199254740993}'],
  ["an Error", { why: new TypeError("bad") }, '{"why":{"name":"TypeError","message":"bad"}}'],
  ["a row with content", { id: 7, content: [] }, '{"id":7,"content":[]}'],
  [
    "a row with text",
    { id: 7, content: [text("a")] },
    '{"id":7,"content":[{"type":"text","text":"a"}]}',
  ],
  ["a cycle", circular, '{"a":1,"self":"[Circular]"}'],
  ["no number", [NaN, /a/, new Date(0)], '["NaN","/a/","1970-01-01T00:00:00.000Z"]'],
  ["a Buffer", Buffer.from("é"), "é"],
  ["binary data", Buffer.from([255, 0]), expect.stringContaining("2 bytes of binary")],
  ["a Blob", new Blob(["a"]), "a"],
  ["a stream", ReadableStream.from(["a", "b"]), "ab"],
  ["an iterator", [{ a: 1 }, 2].values(), '{"a":1}\n2\n'],
  [
    "a Map's keys",
    new Map([
      ["ann", 1],
      ["bo", 2],
    ]).keys(),
    "ann\nbo\n",
  ],
  [
    "a page of results",
    { data: [1], [Symbol.asyncIterator]: () => ReadableStream.from([1, 2]).values() },
    '{"data":[1]}',
  ],
  ["private state", new Account(), expect.stringMatching(/balance.*7/)],
  ["structured content", { content: [], structuredContent: { a: 1 } }, '{"a":1}'],
  [
    "what cannot be read",
    { toJSON: () => JSON.parse("") },
    expect.stringMatching(/^The tool ran, but/),
  ],
])("%s reaches the model", async (_, value, expected) => {
  expect(await resultForModel(() => value)).toEqual({ content: [text(expected)] });
});

test("a Response gives its status and its body", async () => {
  expect(await resultForModel(() => new Response("Gone", { status: 410 }))).toEqual({
    content: [text("Error: the tool failed."), text("HTTP 410"), text("Gone")],
    isError: true,
  });
  const headers = { "content-type": "image/png" };
  const picture = new Response(Buffer.from(PIXEL_PNG, "base64"), { headers });
  expect((await resultForModel(() => picture)).content).toEqual([text("HTTP 200"), IMAGE]);
});

test("an image stays an image, whatever is beside it", async () => {
  const link = { type: "resource_link", uri: "file:///a", name: "a" };
  const resource = { uri: "file:///b", mimeType: "image/png" };
  const content = [IMAGE, link, { type: "resource", resource: { ...resource, blob: PIXEL_PNG } }];
  expect((await resultForModel(() => ({ id: 7, content }))).content).toEqual([
    IMAGE,
    text(JSON.stringify(link)),
    text(JSON.stringify(resource)),
    IMAGE,
    text('{"id":7}'),
  ]);
});

test.each([
  [{ code: 404, message: "No such row" }, '{"code":404,"message":"No such row"}'],
  [new TypeError("fetch failed", { cause: new Error("refused") }), "fetch failed (refused)"],
  [Object.assign(new RangeError(), { code: "E_FAR", token: "secret" }), "RangeError (E_FAR)"],
])("what a tool throws is put in words (%#)", async (thrown, expected) => {
  expect((await resultForModel(() => Promise.reject(thrown))).content[1]).toEqual(text(expected));
});
