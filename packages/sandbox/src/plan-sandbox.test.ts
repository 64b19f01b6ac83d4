import { mkdirSync, mkdtempDisposableSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PRESETS } from "./policy/sandbox-policy.ts";
import { SEARCH_LIMITS } from "./paths/nested-repositories.ts";
import { planSandbox } from "./plan-sandbox.ts";

function project(...folders) {
  const scratch = mkdtempDisposableSync(join(tmpdir(), "plan-"));
  onTestFinished(() => scratch.remove());
  const cwd = realpathSync(scratch.path);
  for (const folder of folders) mkdirSync(join(cwd, folder), { recursive: true });
  const plan = (config = {}, protectedPaths = []) =>
    planSandbox(
      { policy: PRESETS.ask, protectedPaths },
      {
        cwd,
        config,
        codexHome: "/home/codex",
        layers: [],
        requirements: {},
        isLocal: true,
        ignoredConfigs: [],
      },
    );
  return { cwd, plan };
}

test("with nothing to protect, Codex's own sandbox is used as it is", () => {
  const { plan } = project("src", "node_modules/a/.git/objects", "a/b/c/too-deep/.git/objects");
  expect(plan({}, ["/home/me/state"]).ownProfile).toBeUndefined();
});

test("our profile keeps the details of sandbox_workspace_write, and protects inside its roots", () => {
  const details = { writable_roots: ["/srv"], network_access: true, exclude_slash_tmp: true };
  const { ownProfile } = project().plan({ sandbox_workspace_write: details }, ["/srv/state"]);
  expect(ownProfile.definition).toEqual({
    extends: ":workspace",
    network: { enabled: true },
    filesystem: { "/srv": "write", ":slash_tmp": "read", "/srv/state": "read" },
  });
});

test("no entry opens what the user's profile closes", () => {
  const { cwd, plan } = project("vendor/a/.git/objects", "keys/b/.git/objects");
  const filesystem = { ":workspace_roots": { ".": "write", vendor: "read", "**/keys": "deny" } };
  const permissions = { base: { filesystem }, mine: { extends: "base" } };
  const paths = [join(cwd, "vendor/a/p.mjs"), join(cwd, "keys/b/p.mjs"), join(cwd, "p.mjs")];
  expect(plan({ default_permissions: "mine", permissions }, paths).ownProfile.definition).toEqual({
    extends: "mine",
    filesystem: { [paths[2]]: "read" },
  });
});

test("past the limit on repositories, the user is told", () => {
  const many = Array.from(
    { length: SEARCH_LIMITS.repositories + 1 },
    (_, n) => `r${n}/.git/objects`,
  );
  const { repositories, notices } = project(...many).plan();
  expect(repositories.gitPaths).toHaveLength(SEARCH_LIMITS.repositories);
  expect(notices).toEqual([
    expect.stringContaining(`at most ${SEARCH_LIMITS.repositories} repositories`),
  ]);
});
