import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { calls, says, scratchCodex } from "@codex-harness/testkit";
import { examplesOf, filesOf } from "../manual/markdown.ts";
import { LIBRARIES, readManifest, ROOT, tarballOf } from "../workspace.ts";
import type { Project } from "./project.ts";

const OURS = ["@codex-harness/client", "@codex-harness/protocol"];
const THEIRS = ["zod"];
const CODEX = `@openai/codex@${readManifest(ROOT).dependencies?.["@openai/codex"]}`;
const NODE_TYPES = "@types/node@24";
/** Without `skipLibCheck`, so that our own declarations are checked too. */
const TSC = [
  join(ROOT, "node_modules/.bin/tsc"),
  ..."--strict --module nodenext --target esnext --types node --noEmit".split(" "),
];

/** The client installs with nothing it should not, and its README's example compiles and runs. */
export async function tryClient(project: Project, tarballs: string): Promise<void> {
  await project.install(OURS.map((name) => tarballOf(name, tarballs)));
  const { packages } = JSON.parse(readFileSync(join(project.folder, "package-lock.json"), "utf8"));
  assert.deepEqual(
    Object.keys(packages).filter(Boolean),
    [...OURS, ...THEIRS].map((name) => `node_modules/${name}`),
  );

  await project.install([CODEX, NODE_TYPES]);
  const [example = ""] = examplesOf("packages/client/README.md");
  writeFileSync(join(project.folder, "example.ts"), example);
  await project.run([...TSC, "example.ts"]);
  await using scratch = await scratchCodex({
    script: [calls("ticket", { id: 7 }, "host"), says("Fixed.")],
  });
  assert.match(await project.run(["node", "example.ts"], scratch.env), /^Fixed\.\ncompleted/);
  assert.match(String(scratch.model.requests[1]?.toolOutputs), /sorts numbers as strings/);
}

/** Every entry point loads, and every README's and guide's example compiles against the packed types. */
export async function tryLibraries(project: Project): Promise<void> {
  await project.install([...LIBRARIES.map(({ name }) => tarballOf(name)), NODE_TYPES]);
  const entries = LIBRARIES.flatMap(({ name, exports = {} }) =>
    Object.keys(exports).map((path) => `import "${name}${path.slice(1)}";`),
  );
  const files = {
    "entries.ts": entries.join("\n"),
    ...filesOf("docs/guides/embed.md"),
    ...filesOf("docs/guides/testing.md"),
    ...Object.fromEntries(
      [".", ...LIBRARIES.map(({ folder }) => folder)].flatMap((folder) =>
        examplesOf(join(folder, "README.md")).map((example, index) => [
          `example-${basename(folder)}-${index}.ts`,
          example,
        ]),
      ),
    ),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project.folder, name), text);
  await project.run([...TSC, ...Object.keys(files)]);
  await project.run(["node", "entries.ts"]);
}
