import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIBRARIES, PUBLISHED, readManifest, ROOT } from "../workspace.ts";

test.for(PUBLISHED)("$name can build and test alone", ({ folder, scripts, devDependencies }) => {
  expect(scripts).toMatchObject({
    build: "tsup",
    test: "vitest run --config ../../vitest.config.ts",
    typecheck: "tsc",
  });
  expect(devDependencies).toMatchObject({ tsup: "catalog:", vitest: "catalog:" });
  expect(globSync("src/**/*.test.ts", { cwd: join(ROOT, folder) })).not.toEqual([]);
});

test("the root, which npm must be able to read, repeats the catalog's versions", () => {
  const workspace = readFileSync(join(ROOT, "pnpm-workspace.yaml"), "utf8");
  const catalog = /^catalog:\n((?: .*\n)+)/m.exec(workspace)[1];
  const { dependencies, devDependencies } = readManifest(ROOT);
  const root = { ...dependencies, ...devDependencies };
  const shared = [...catalog.matchAll(/"?([^\s"]+)"?: (.+)/g)].filter(([, name]) => name in root);
  expect(shared.map(([, name]) => name)).toContain("@openai/codex");
  for (const [, name, range] of shared) expect(root[name], name).toBe(range);
});

// The apps bundle the libraries as dev dependencies, whose changes Changesets does not pass on.
test("if a library is waiting for a release, so are the apps", () => {
  const changesets = globSync(join(ROOT, ".changeset/*.md")).map((path) => readFileSync(path));
  const isWaiting = ({ name }) => changesets.some((text) => text.includes(`"${name}":`));
  const due = LIBRARIES.some(isWaiting) ? PUBLISHED.filter(({ exports }) => !exports) : [];
  expect(due.filter((app) => !isWaiting(app)).map(({ name }) => name)).toEqual([]);
});
