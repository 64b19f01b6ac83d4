import { PRESETS } from "@codex-harness/sandbox";
import { expect, test } from "vitest";
import { settingsOf } from "../../test/rig.ts";
import { resolveSettings } from "./resolve.ts";

test("a field beats the preset, and the file beats the environment", () => {
  const env = {
    X_MODE: "yolo",
    X_SANDBOX: "workspace-write",
    X_BIN: "/opt/my codex",
    X_ARGS: `app-server -c 'model="a b"'`,
    X_GUARDIAN: "1",
  };
  expect(settingsOf({ appServer: { sandbox: "read-only" } }, env)).toMatchObject({
    policy: { approvalPolicy: "never", sandbox: "read-only", approvalsReviewer: "user" },
    appServer: { command: "/opt/my codex", args: ["app-server", "-c", 'model="a b"'] },
  });
});

test("a chosen mode beats each part of a mode, written or in the environment", () => {
  const written = {
    appServer: { sandbox: "danger-full-access", approvalsReviewer: "auto_review" },
  };
  const { policy } = resolveSettings(written, {
    source: "config",
    env: { X_APPROVAL_POLICY: "never" },
    envPrefix: "X_",
    mode: "ask",
    defaults: { mode: "guardian", homeScope: "user" },
  });
  expect(policy).toEqual(PRESETS.ask);
});

test("a pattern may hold a path, an escaped backslash or a group that ignores case", () => {
  const redact = ["/home/me/", "/run/secrets/\\w+", "C:\\\\Admin", "(?i:token)=\\S+"];
  expect(settingsOf({ redact }).redact).toHaveLength(4);
});

test("the reviewer's two names mean the same", () => {
  expect(settingsOf({ appServer: { approvalsReviewer: "guardian_subagent" } }).policy).toEqual(
    settingsOf({ appServer: { mode: "guardian" } }).policy,
  );
});

test("a url is used unless the transport is stdio", () => {
  const url = "unix:///run/codex.sock";
  expect(
    [{ url }, { url, transport: "stdio" }].map(
      (appServer) => settingsOf({ appServer }).appServer.url,
    ),
  ).toEqual([url, undefined]);
});

test("an unknown service tier is dropped with a warning", () => {
  expect(settingsOf({ appServer: { serviceTier: "turbo" } })).toMatchObject({
    appServer: { serviceTier: undefined },
    warnings: [expect.stringContaining('"turbo"')],
  });
  expect(settingsOf({ appServer: { serviceTier: null } })).toMatchObject({
    appServer: { serviceTier: null },
    warnings: [],
  });
});

test.each([
  [
    { appServer: { mdoe: "ask" } },
    {},
    /^config: appServer: unknown key "mdoe"\. Did you mean "mode"\? Use one of .*mode/,
  ],
  [{ appServer: { mode: "wild" } }, {}, /^config: appServer\.mode: .*"guardian"/],
  [{ appServer: { url: "http://host" } }, {}, /appServer\.url: expected ws:/],
  [{ appServer: { transport: "websocket" } }, {}, /set appServer\.url/],
  [{}, { X_MODE: "wild" }, /^X_MODE: .*"guardian"/],
  [{ redact: ["("] }, {}, /redact\[0\]: expected a JavaScript regular/],
  [{ redact: ["/sk-\\w+/g"] }, {}, /redact\[0\]: write the pattern without the slashes/],
  [{ redact: ["/sk-[a-z/]+/"] }, {}, /without the slashes/],
  [{ redact: ["sk-[[:alnum:]]+"] }, {}, /\[:alnum:\] would match only its own letters/],
  [{ redact: ["\\Ask-\\p{L}+"] }, {}, /\\A would match only/],
  [{ appServer: { clearEnv: ["AWS_*"] } }, {}, /clearEnv\[0\]: expected the exact name/],
  [{ appServer: { command: "bin\tools\new" } }, {}, /command: .*backslash/],
  [{ nativeTools: { deny: ["shell"] } }, {}, /nativeTools\.deny\[0\]: expected exec, apply_patch/],
  [{ nativeHookRelay: { listen: "8080" } }, {}, /listen: expected HOST:PORT/],
  [[], {}, /^config: .*expected object/],
])("%j with the environment %j is refused", (written, env, message) => {
  expect(() => settingsOf(written, env)).toThrow(
    expect.objectContaining({ kind: "invalid", message: expect.stringMatching(message) }),
  );
});
