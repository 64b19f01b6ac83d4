// What the provider's errors come to, once the real Codex has reworded them.
import {
  cutsStream,
  fails,
  rejects,
  reportsLimit,
  runs,
  says,
  waits,
} from "@codex-harness/testkit";
import { describe, expect, test } from "vitest";
import { realCodex } from "../../test/rig.ts";
import { resetTimeOf } from "./reset-time.ts";

const HOUR = 3_600_000;
const refuses = (status, body) => (reply) => reply.refuse(status, body);
const stopsShort = (reason) => (reply) =>
  reply.endWith("response.incomplete", { incomplete_details: { reason } });

/** A name, the provider's reply, and the failure. One that gives no `refusedItem` must have none. */
const CASES = [
  ["a spent quota", rejects(429, { type: "usage_limit_reached" }), { kind: "quota" }],
  ["429", rejects(429), { kind: "overloaded" }],
  ["500", rejects(500), { kind: "overloaded" }],
  ["no capacity", fails("server_is_overloaded"), { kind: "overloaded" }],
  [
    "an error in a stream",
    fails("server_error", "Oops."),
    { kind: "overloaded", message: "Oops." },
  ],
  ["403", rejects(403), { kind: "auth" }],
  ["a full context", fails("context_length_exceeded"), { kind: "context" }],
  ["no such model", rejects(404, { code: "model_not_found" }), { kind: "model" }],
  ["no such route", rejects(404), { kind: "model" }],
  ["too long a reply", stopsShort("max_output_tokens"), { kind: "model" }],
  ["a cut stream", cutsStream(), { kind: "connection", source: "provider" }],
  ["400", rejects(400), { kind: "model", message: "Scripted HTTP 400.", refusedItem: "unknown" }],
  [
    "a 400 with a detail",
    refuses(400, { detail: "Stream must be true" }),
    { kind: "model", message: "Stream must be true", refusedItem: "unknown" },
  ],
  [
    "a 503 with a detail",
    refuses(503, { detail: "Down" }),
    { kind: "overloaded", message: expect.stringContaining("Unavailable: Down") },
  ],
  [
    "foreign reasoning in a stream",
    fails("invalid_encrypted_content", "The encrypted content could not be verified."),
    { kind: "model", refusedItem: "encrypted" },
  ],
  [
    "a bad image",
    rejects(400, { message: "The image data you provided does not represent a valid image." }),
    { kind: "model", refusedItem: "attachment" },
  ],
  ["a refused prompt", fails("invalid_prompt", "No."), { kind: "policy", message: "No." }],
  ["a refused prompt as a 400", rejects(400, { code: "invalid_prompt" }), { kind: "policy" }],
  [
    "an image against policy",
    fails("content_policy_violation", "Image rejected by our safety system."),
    { kind: "policy" },
  ],
  ["a content filter as a 400", rejects(400, { code: "content_filter" }), { kind: "policy" }],
  ["a content filter in a stream", stopsShort("content_filter"), { kind: "policy" }],
  ["a cyber refusal", fails("cyber_policy"), { kind: "policy" }],
  ["no access program", fails("access_program_not_enabled"), { kind: "policy" }],
];

describe.each([true, false])("with webSocket: %s", (webSocket) => {
  test("each error has its kind, and only a refusal of content blames an item", async () => {
    const { start, model } = await realCodex({ webSocket });
    const promptOf = (request) => request.messages("user").at(-1);
    await Promise.all(
      CASES.map(async ([name, step, failure]) => {
        model.whenever((request) => promptOf(request) === name, step);
        const { error } = await (await start()).run(name).result;
        expect.soft(error, name).toEqual(Object.assign({ message: expect.any(String) }, failure));
      }),
    );
  });
});

test("a refusal on policy is not tried again, though Codex would", async () => {
  const { start, model } = await realCodex({
    webSocket: false,
    accounts: [{ id: "me" }],
    login: "me",
  });
  model.script(stopsShort("content_filter"));
  model.otherwise(waits());
  expect((await (await start()).run("Go").result).error.kind).toBe("policy");
});

test("an outage of ChatGPT's account service is told from a network that is down", async () => {
  // ChatGPT's own provider makes twelve attempts, which take 15 s.
  const provider = { name: "OpenAI", requires_openai_auth: true, stream_max_retries: 0 };
  const { start, model } = await realCodex({
    accounts: [{ id: "me", checkFails: true }],
    login: "me",
    config: { model_provider: "hasty", model_providers: { hasty: provider } },
  });
  const thread = await start({
    config: { "model_providers.hasty.base_url": `${model.chatGptUrl}/codex` },
  });
  expect((await thread.run("Go").result).error).toEqual({
    kind: "overloaded",
    message: expect.stringContaining("account service"),
  });
  await model.close();
  expect((await thread.run("Go").result).error).toMatchObject({
    kind: "connection",
    source: "provider",
  });
});

test("a refused compaction has the same kinds", async () => {
  const { start, model } = await realCodex({
    accounts: [{ id: "me" }],
    login: "me",
    script: [says("Hello")],
  });
  model.scriptFor("compaction", fails("invalid_prompt"), refuses(400, { detail: "Too odd" }));
  const thread = await start();
  await thread.run("Hi").result;
  expect((await thread.compact().result).error.kind).toBe("policy");
  expect((await thread.compact().result).error).toMatchObject({
    kind: "model",
    message: expect.stringMatching(/: Too odd$/),
  });
});

test("a quota failure has its own reset time, or none, and never another limit's", async () => {
  const own = Math.round((Date.now() + 2 * HOUR) / 1000);
  const spent = (fields, headers) =>
    rejects(429, { type: "usage_limit_reached", ...fields }, headers);
  const headers = { "x-codex-primary-used-percent": "100", "x-codex-primary-reset-at": `${own}` };
  const { start, model } = await realCodex();
  async function resetAfter(step) {
    model.script([reportsLimit(100, Date.now() + 144 * HOUR, "other"), runs("true")], step);
    const { error } = await (await start()).run("Go").result;
    expect(error.kind).toBe("quota");
    return error.resetsAt;
  }
  const withoutLimits = (reply) =>
    reply.emit("error", { status: 429, error: { type: "usage_limit_reached" } });
  expect(await resetAfter(withoutLimits)).toBeUndefined();
  expect(await resetAfter(fails("insufficient_quota"))).toBeUndefined();
  expect(await resetAfter(spent({}, headers))).toBe(own * 1000);
  expect(await resetAfter(spent({ resets_at: own }, headers))).toBe(own * 1000);
  expect(await resetAfter(spent({ resets_at: own }))).toBe((own - (own % 60) + 59) * 1000);
});

test("a time that is worded in an unknown time zone counts only if a limit bears it out", () => {
  const stated = new Date(2031, 0, 8, 15, 17).getTime();
  const resetOf = (resetsAt) =>
    resetTimeOf({
      message: "You’ve hit your usage limit. Try again at Jan 8th, 2031 3:17 PM.",
      limits: { primary: { usedPercent: 100, resetsAt: resetsAt / 1000 } },
      sameTimeZone: false,
      now: new Date(2031, 0, 1),
    });
  expect(resetOf(stated + 5.5 * HOUR + 9000)).toBe(stated + 5.5 * HOUR + 9000);
  expect(resetOf(stated + 144 * HOUR)).toBeUndefined();
});
