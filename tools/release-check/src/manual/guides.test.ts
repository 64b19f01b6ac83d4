// Runs each guide's files as they are printed, on the real Codex. Only the model is scripted.
// The gateway guide's script needs the npm registry, so `pnpm check:packages` runs that one.
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { calls, patches, runs, says, scratchCodex } from "@codex-harness/testkit";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../workspace.ts";
import { filesOf, GUIDES } from "./markdown.ts";

const repeatsTool = (reply) => reply.play(says(reply.request.toolOutputs.join("\n")));

/** A reader's project, with the files of these guides, our packages and the CLI on the PATH. */
async function follow(guides, script = []) {
  const files = Object.assign({}, ...guides.map((name) => filesOf(`docs/guides/${name}.md`)));
  const scratch = await scratchCodex({ script, files });
  onTestFinished(() => scratch.close());
  const bin = join(scratch.root, "bin");
  mkdirSync(bin);
  symlinkSync(join(ROOT, "apps/cli/src/main.ts"), join(bin, "codex-harness"));
  symlinkSync(join(import.meta.dirname, "../../node_modules"), join(scratch.root, "node_modules"));
  writeFileSync(join(scratch.cwd, "package.json"), '{ "type": "module" }');
  const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter);
  const $ = execa({
    cwd: scratch.cwd,
    env: { PATH, ...scratch.env },
    extendEnv: false,
    input: "",
    timeout: 50_000,
  });
  return { $, model: scratch.model, cwd: scratch.cwd };
}

test("every file in a guide is one that a check runs", () => {
  expect(GUIDES.flatMap((page) => Object.keys(filesOf(page)))).toEqual([
    "review.schema.json",
    "review.sh",
    "assistant.ts",
    "switch.sh",
    "policy.mjs",
    "codex.test.ts",
    "approval.test.ts",
    "assistant.test.ts",
    "scripted.ts",
  ]);
});

test("the assistant uses its tool, asks for approval and remembers the conversation", async () => {
  const { $, model, cwd } = await follow(
    ["embed"],
    [calls("ticket", { id: 7 }, "host"), repeatsTool],
  );
  const first = await $`node assistant.ts ada ${"What is ticket 7 about?"}`;
  expect(first.stdout).toMatch(/sorts numbers as strings.*\ncompleted, \d+ tokens/);

  model.script(runs("touch fixed.txt", { escalate: "May I?" }), says("Fixed."));
  const second = await $({ input: "y\n" })`node assistant.ts ada ${"Fix it"}`;
  expect(second.stderr).toContain("touch fixed.txt");
  expect(existsSync(join(cwd, "fixed.txt"))).toBe(true);
  expect(model.requests.at(-1).messages("user")).toContain("What is ticket 7 about?");
});

test("the assistant denies every request once stdin is closed", async () => {
  const files = ["first.txt", "second.txt"];
  const asks = files.map((file) => runs(`touch ${file}`, { escalate: "May I?" }));
  const { $, cwd } = await follow(["embed"], [...asks, repeatsTool]);
  const { stdout } = await $`node assistant.ts ada Go`;
  expect(stdout).toMatch(/rejected by user[^]*rejected by user[^]*\ncompleted/);
  expect(files.filter((file) => existsSync(join(cwd, file)))).toEqual([]);
});

test("the policy blocks each usual spelling of a force push, and no ordinary push", async () => {
  const forced = [
    "git push -f origin main",
    "git push origin main -f",
    "git push -uf origin main",
    "git push --force-with-lease",
    "git push --mirror",
    "git push origin +main",
    "git push origin '+HEAD:main'",
    "git -C . push \\\n  --force",
  ];
  const commands = [...forced, "git push -u origin my-fix", "git push --follow-tags"];
  const { $, model } = await follow(
    ["policy"],
    [...commands.map((each) => runs(each)), says("Ok")],
  );
  await $`codex-harness run --plugin policy.mjs Go`;
  const { toolOutputs } = model.requests.at(-1);
  expect(toolOutputs).toHaveLength(commands.length);
  expect(commands.filter((_, index) => toolOutputs[index].includes("No force pushes"))).toEqual(
    forced,
  );
});

test("the policy blocks a patch to the lockfile, but not one that only mentions it", async () => {
  const { $, cwd } = await follow(
    ["policy"],
    [
      patches("*** Add File: package-lock.json\n+{}"),
      patches("*** Add File: notes.txt\n+See package-lock.json"),
      repeatsTool,
    ],
  );
  const { stdout } = await $`codex-harness run --plugin policy.mjs Go`;
  expect(stdout).toContain("Let npm write the lockfile");
  expect(existsSync(join(cwd, "package-lock.json"))).toBe(false);
  expect(existsSync(join(cwd, "notes.txt"))).toBe(true);
});

test("scripted.ts tries the policy from a shell", async () => {
  const { $ } = await follow(["policy", "testing"]);
  const { stdout } = await $`node scripted.ts codex-harness run --plugin policy.mjs Go`;
  expect(stdout).toMatch(/Done\.\nThe model read:[^]*No force pushes/);
});

test("the policy blocks a force push, holds back a deployment and hides a token", async () => {
  const commands = ["git push --force", "touch deploy.txt", "printf 'ghp_%s' abc"];
  const { $, cwd } = await follow(["policy"], [...commands.map((each) => runs(each)), repeatsTool]);
  const { stdout } = await $`codex-harness run --plugin policy.mjs Go`;
  expect(stdout).toMatch(/No force pushes[^]*\[token\]/);
  expect(stdout).not.toContain("ghp_abc");
  expect(existsSync(join(cwd, "deploy.txt"))).toBe(false);
});

test("the CI step reviews a diff without changing anything, and fails only on a bug", async () => {
  const { $, model, cwd } = await follow(["ci"]);
  const git = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"];
  await $`git init --initial-branch main`;
  await $`git ${git} commit --allow-empty -m Start`;
  await $`git switch -c change`;
  writeFileSync(join(cwd, "median.js"), "numbers.sort();\n");
  await $`git add median.js`;
  await $`git ${git} commit -m Change`;
  const review = () =>
    $({ env: { OPENAI_API_KEY: "sk-not-a-real-key" }, reject: false })`bash review.sh main`;

  model.script(runs("touch changed.txt"), says('{"bugs":["It sorts as strings"]}'));
  expect(await review()).toMatchObject({ exitCode: 3, stdout: "It sorts as strings" });
  expect(model.requests[0].messages("user").join()).toContain("+numbers.sort();");
  expect(existsSync(join(cwd, "changed.txt"))).toBe(false);

  model.script(says('{"bugs":[]}'));
  expect(await review()).toMatchObject({ exitCode: 0, stdout: "" });
});

test("the testing guide's tests pass", async () => {
  const { $ } = await follow(["embed", "testing"]);
  const { stdout } = await $`node --test --test-reporter tap`;
  expect(stdout).toContain("# pass 5");
});
