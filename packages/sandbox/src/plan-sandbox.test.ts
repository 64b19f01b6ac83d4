import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, writeFiles } from "../test/rig.ts";
import { PRESETS } from "./policy/sandbox-policy.ts";
import { SEARCH_LIMITS } from "./files/nested-repositories.ts";
import { planSandbox } from "./plan-sandbox.ts";

function project(...folders) {
  const cwd = folderWith();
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

test("a link whose target has `..` after another link is followed as the system follows it", () => {
  const { cwd, plan } = project("real/inner");
  symlinkSync("real/inner", join(cwd, "shortcut"));
  symlinkSync("shortcut/../policy.mjs", join(cwd, "plugin.mjs"));
  const { exposed, links } = plan({}, [join(cwd, "plugin.mjs")]);
  expect(exposed).toEqual([join(cwd, "real/policy.mjs")]);
  expect(links.map(({ path }) => path)).toEqual([join(cwd, "plugin.mjs"), join(cwd, "shortcut")]);
});

test("links that lead to each other do not hang the plan", () => {
  const { cwd, plan } = project();
  symlinkSync("b", join(cwd, "a"));
  symlinkSync("a", join(cwd, "b"));
  expect(plan({}, [join(cwd, "a")]).links).toHaveLength(2);
});

test("under a profile that we cannot read, a repository beside a protected file is protected too", () => {
  const { cwd, plan } = project("a/.git/objects");
  const { ownProfile } = plan({ default_permissions: "managed" }, [join(cwd, "a/policy.mjs")]);
  expect(ownProfile.definition.filesystem).toEqual({
    [join(cwd, "a/policy.mjs")]: "read",
    [join(cwd, "a/.git")]: "read",
  });
});

test("a repository in a writable folder inside a read-only one is found", () => {
  const { cwd, plan } = project("vendor/ours/lib/.git/objects", "vendor/theirs/.git/objects");
  const filesystem = {
    ":workspace_roots": { ".": "write", vendor: "read", "vendor/ours": "write" },
  };
  const { repositories } = plan({
    default_permissions: "mine",
    permissions: { mine: { filesystem } },
  });
  expect(repositories.gitPaths).toEqual([join(cwd, "vendor/ours/lib/.git")]);
});

test("a .git file that points at no repository protects only itself", () => {
  const { cwd, plan } = project("src");
  writeFiles(cwd, { "a/.git": "gitdir: ../src\n" });
  const { filesystem } = plan().ownProfile.definition;
  const readOnly = Object.keys(filesystem).filter((path) => filesystem[path] === "read");
  expect(readOnly).toEqual([join(cwd, "a/.git")]);
});
