import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";

const HOOKS = "{ before_tool_call: () => ({ block: true }) }";
const REFUSED = {
  "unawaited.mjs": [`export default { hooks: (async () => (${HOOKS}))() }`, /not awaited/],
  "factory.mjs": [`export default async () => ({ hooks: ${HOOKS} })`, /AsyncFunction/],
  "named.mjs": [`export const hooks = ${HOOKS}; export default { tools: [] }`, /hooks by name/],
  "both.mjs": [`export const hooks = ${HOOKS}; export default { hooks: {} }`, /never run/],
  "function.mjs": ["export function before_tool_call() {}; export default {}", /never run/],
  "class.mjs": ["export default { hooks: new (class { beforeToolCall() {} })() }", /not one of/],
  "method.mjs": ["export default new (class { tools = []; beforeToolCall() {} })()", /never run/],
  "register.mjs": ["export default new (class { register() {} })()", /has none of hooks/],
  "null.mjs": ["export default { hooks: null }", /default\.hooks: expected an object/],
  "engine.mjs": ["export default { contextEngine: { asemble() {} } }", /expected assemble/],
  "latin.mjs": [Buffer.from("export default { name: 'café' }", "latin1"), /not UTF-8/],
  "wide.mjs": [Buffer.from("export default {}", "utf16le"), /not UTF-8/],
  "imports-latin.mjs": ["export { default } from './latin.mjs'", /[/\\]latin\.mjs is not UTF-8/],
};
const ACCEPTED = {
  "promise.mjs": `export default (async () => ({ hooks: ${HOOKS} }))()`,
  "twice.mjs": `export const hooks = ${HOOKS}; export default { hooks }`,
  "common.cjs": `exports.hooks = ${HOOKS}`,
  "split.mjs":
    "import 'node:fs'; import 'pkg'; import hooks from './lib/a.mjs'; export default { hooks }",
};
const IMPORTED = {
  "lib/a.mjs": "export { default } from '../b.cjs'",
  "b.cjs": `require("./rules.json"); module.exports = ${HOOKS}`,
  "rules.json": "[]",
  "node_modules/pkg/index.js": "",
};

// Vitest has its own `import`, so one real Node loads them all.
const LOADER = `
  import { loadPlugins } from ${JSON.stringify(new URL("plugins.ts", import.meta.url).href)};
  const outcomes = {};
  for (const name of process.argv.slice(1))
    outcomes[name] = await loadPlugins([name]).then(
      ({ hooks, protectedPaths }) => ({ verdict: hooks[0].before_tool_call?.(), protectedPaths }),
      ({ message }) => ({ message }),
    );
  console.log(JSON.stringify(outcomes));`;

const folder = realpathSync(mkdtempSync(join(tmpdir(), "plugins-")));
let outcomes;
beforeAll(() => {
  for (const [name, source] of Object.entries({ ...REFUSED, ...ACCEPTED, ...IMPORTED })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), [source].flat()[0]);
  }
  const args = ["--input-type=module", "-e", LOADER, ...Object.keys({ ...REFUSED, ...ACCEPTED })];
  outcomes = JSON.parse(execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" }));
});
afterAll(() => rmSync(folder, { recursive: true }));

test.each(Object.keys(REFUSED))("%s is refused", (name) => {
  expect(outcomes[name].message).toMatch(REFUSED[name][1]);
});

test.each(Object.keys(ACCEPTED))("the policy of %s applies", (name) => {
  expect(outcomes[name]).toMatchObject({ verdict: { block: true } });
});

test("a plugin's local modules are protected with it", () => {
  expect(outcomes["split.mjs"].protectedPaths).toEqual(
    ["split.mjs", "lib/a.mjs", "b.cjs", "rules.json"].map((name) => join(folder, name)),
  );
});
