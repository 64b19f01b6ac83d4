import { runs, says } from "@codex-harness/testkit";
import { memorySessions } from "@codex-harness/sessions";
import { expect, test } from "vitest";
import { harnessRig, settingsOf } from "../../test/rig.ts";
import { checkHost, checkRequest } from "./check-call.ts";
import { createHarness } from "../index.ts";

const block = () => ({ block: true });

class CamelCase {
  beforeToolCall() {}
}
class HalfRight {
  before_tool_call() {}
  redactToolResult() {}
}

// With no store of sessions, any call that got past the check would fail as `internal`.
test.each([
  [{}, { limits: { sandbox: "readonly" } }, /^host: limits\.sandbox: .*"read-only"/],
  [{}, { limits: { shell: "false" } }, /limits\.shell: .*boolean/],
  [{}, { limits: { escalation: "none" } }, /limits\.escalation/],
  [{}, { limits: { websearch: false } }, /Did you mean "webSearch"/],
  [{}, { limits: Promise.resolve({}) }, /limits: .*not awaited/],
  [{}, { limits: "read-only" }, /limits: expected an object/],
  [{}, { limit: { shell: false } }, /unknown key "limit". Did you mean "limits"/],
  [{}, { limits: {}, limit: { shell: false } }, /unknown key "limit"/],
  [{}, { sandbox: "read-only" }, /"sandbox" belongs in host\.limits/],
  [{}, { before_tool_call: block }, /belongs in host\.hooks/],
  [{}, Promise.resolve({}), /^host: .*not awaited/],
  [{}, { hooks: Promise.resolve({}) }, /hooks must be .*not awaited/],
  [{}, { hooks: new Map([["before_tool_call", block]]) }, /received Map/],
  [{}, { hooks: null }, /received Null/],
  [{}, { hooks: [{}, new CamelCase()] }, /"beforeToolCall" is not one of/],
  [{}, { hooks: new HalfRight() }, /"redactToolResult" is not one of/],
  [{}, { hooks: { timeoutMs: Number.NaN } }, /timeoutMs/],
  [{}, { ephemeral: "true" }, /ephemeral/],
  [{}, { approve: true }, /approve: expected a function/],
  [{}, { webSearch: { allowedDomains: "a.example" } }, /webSearch\.allowedDomains/],
  [{}, { instructions: { persona: ["Be brief"] } }, /instructions\.persona\[0\]/],
  [{}, { credential: { type: "apiKey", apiKey: "k", baseURL: "x" } }, /Did you mean "baseUrl"/],
  [{}, { protectedPaths: ["policy.mjs"] }, /absolute path/],
  [{ hooks: { before_tool_call: block } }, {}, /^request: "hooks" belongs in the host/],
  [{ output_schema: {} }, {}, /Did you mean "outputSchema"/],
  [{ outputSchema: '{"type":"object"}' }, {}, /outputSchema: expected a schema/],
  [{ session: 7 }, {}, /^request: session/],
  [{ signal: new AbortController() }, {}, /^request: signal/],
  [{ input: { role: "user", content: "Hi" } }, {}, /input: expected text/],
  [{ input: { type: "image", data: Buffer.from("x"), mimeType: "image/png" } }, {}, /base64/],
])("the request %o with the host %o is refused", async (more, host, message) => {
  await using harness = createHarness({ settings: settingsOf({}), sessions: memorySessions() });
  const request = { session: "s", input: "Hi", ...more };
  const error = { kind: "invalid", message: expect.stringMatching(message) };
  expect(await harness.run(request, host).result).toMatchObject({ status: "failed", error });
  await expect(harness.compact(request, host)).rejects.toMatchObject(error);
});

test("a host may have fields of its own, and a class of hooks may have helpers", () => {
  class Policy {
    before_tool_call() {}
    isDangerous() {}
  }
  expect(() => checkHost({ hooks: new Policy(), logger: console, task: "x" })).not.toThrow();
});

test("a field of the caller's own may resemble one of ours that is there too", () => {
  class OwnHost {
    approver = "ann";
    _hooks = {};
    approve() {}
    get hooks() {
      return this._hooks;
    }
  }
  expect(() => checkHost(new OwnHost())).not.toThrow();
  expect(() => checkRequest({ session: "s", sessionId: 7, model: "m", modelId: 1 })).not.toThrow();
});

test("a host that is an instance of a class is asked for approvals", async () => {
  class Person {
    commands = [];
    approve({ command }) {
      this.commands.push(command);
      return "allow-once";
    }
    ask() {}
  }
  const rig = await harnessRig({ script: [runs("true", { escalate: "Needs it" }), says("Done")] });
  const person = new Person();
  await rig.harness.run({ session: "s", cwd: rig.cwd, input: "Go" }, person).result;
  expect(person.commands).toEqual(["true"]);
});
