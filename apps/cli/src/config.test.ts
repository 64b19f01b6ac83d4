import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadSettings, stateFolder } from "./config.ts";
import { expandHomeInEnvironment } from "./environment.ts";

function stateWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "state-"));
  vi.stubEnv("CODEX_HARNESS_HOME", folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

test.each([
  ["{ appServer: { sandbox: 'read-only' },\n'appServer': {} }", /"appServer" .* lines 1 and 2/],
  ["{ nativeTools: { deny: ['exec'], deny: [] } }", /"deny" is there twice/],
  [String.raw`{ appServer: { command: "C:\temp\new" } }`, /:1: .*backslash in C:\\temp/],
  [String.raw`{ appServer: { args: ["-c", "log_dir=D:\run"] } }`, /backslash in D:\\run/],
  [Buffer.from("{}", "utf16le"), /not UTF-8/],
])("the config %s is refused", async (text, message) => {
  stateWith({ "config.json5": text });
  await expect(loadSettings({})).rejects.toThrow(message);
});

test("a config of only comments is empty, and a line break in a text is no path", async () => {
  const folder = stateWith({
    "config.json5": "// { appServer: { mode: 'yolo' } }\n/* later */",
    other: String.raw`{ compaction: { keep: "Plan A:\nship" } }`,
  });
  expect((await loadSettings({})).policy.sandbox).toBe("workspace-write");
  expect((await loadSettings({ config: join(folder, "other") })).compaction.keep).toBe(
    "Plan A:\nship",
  );
});

test.each(["config.json", "config.toml", "config.json5.txt"])("%s is not ignored", async (name) => {
  stateWith({ [name]: "{}" });
  await expect(loadSettings({})).rejects.toThrow(`${name} would be ignored`);
});

test("a config that links to nothing is not taken for no config", async () => {
  symlinkSync("gone", join(stateWith({}), "config.json5"));
  await expect(loadSettings({})).rejects.toThrow(/does not exist/);
});

test("a state folder that no shell expanded is in the home folder, or refused", () => {
  stateWith({});
  vi.stubEnv("CODEX_HARNESS_HOME", "~/state");
  expandHomeInEnvironment();
  expect(stateFolder()).toBe(join(homedir(), "state"));
  vi.stubEnv("CODEX_HARNESS_HOME", "$HOME/state");
  expect(stateFolder).toThrow(/no shell has expanded/);
});

test.each([
  [{ mode: "yolo" }, "guardian", { sandbox: "workspace-write", approvalsReviewer: "auto_review" }],
  [{ mode: "guardian" }, "ask", { approvalsReviewer: "user" }],
  [{}, "guardian", { approvalsReviewer: "user" }],
  [{ sandbox: "read-only" }, "ask", { sandbox: "read-only" }],
  [{ approvalPolicy: "never" }, "ask", { approvalPolicy: "never" }],
])("under %j, a remembered mode %s only tightens", async (appServer, mode, policy) => {
  stateWith({ "config.json5": JSON.stringify({ appServer }) });
  expect((await loadSettings({}, mode)).policy).toMatchObject(policy);
});

test("a remembered mode makes the settings stricter, and no part of them looser", async () => {
  stateWith({ "config.json5": "{ appServer: { mode: 'guardian', approvalPolicy: 'untrusted' } }" });
  expect((await loadSettings({}, "ask")).policy).toMatchObject({
    approvalsReviewer: "user",
    approvalPolicy: "untrusted",
  });
});
