import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compacts, draws, fakeChatGptTokens, reviews, runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig, jsonLines } from "../../test/rig.ts";

async function talkedTo(options) {
  const rig = await cliRig(options);
  rig.model.otherwise(says("Noted"));
  const inSession = (command, ...args) => rig.cli([command, "--session", "s", ...args]);
  const history = async () =>
    jsonLines((await inSession("history", "--json")).stdout).map(({ text }) => text);
  await inSession("run", "The word is heron");
  return { ...rig, inSession, history };
}

test("a session can be listed, read, searched, rewound, compacted, reviewed and reset", async () => {
  const { cli, inSession, history, model } = await talkedTo();
  await inSession("run", "Wrong \u001b[31mturn");
  expect((await cli(["sessions"])).stdout).toMatch(/^s +\d{4}-/);
  expect((await cli(["history", "--limit", "2"])).stdout).toMatch(
    /^user:\n {2}Wrong [^\p{Cc}]+turn\n\nassistant:\n {2}Noted\n$/u,
  );
  expect((await cli(["search", "HERON"])).stdout).toMatch(/^s .* user +The word is heron\n$/);

  expect((await cli(["search", "word heron"])).stdout).toBe("Nothing found.\n");

  expect((await inSession("rewind")).stdout).toContain("Wrong");
  expect(await history()).toEqual(["The word is heron", "Noted"]);
  model.scriptFor("compaction", compacts("The summary"));
  expect((await inSession("compact")).stdout).toMatch(/^Compacted from 110 .*\n\nThe summary\n$/);
  model.scriptFor("review", reviews("Looks right"));
  expect(await inSession("review")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Looks right"),
  });
  await inSession("reset");
  expect((await inSession("history")).stdout).toBe("Nothing has been said yet.\n");
});

test("a persona file is read on every run", async () => {
  const { inSession, file, last } = await talkedTo();
  for (const content of ["Be brief.", "Be kind."]) {
    await inSession("run", "--persona", file("SOUL.md", `\ufeff${content}\r\n`), "Hi");
    expect(last().messages("developer").at(-1)).toContain(`\n${content}<`);
  }
});

test("a command that cannot run says why, and changes nothing", async () => {
  const { cli, inSession, history } = await talkedTo();
  const binding = await inSession("binding");
  for (const [outcome, code, cause] of [
    [await cli(["reset"]), 2, "--session"],
    [await inSession("diagnostics"), 2, "--yes"],
    [await inSession("resume", "nonsense"), 1, "no thread nonsense"],
    [await cli(["history", "--session", "typo"]), 1, "no history"],
    [await cli(["reset", "--session", "typo"]), 1, "nothing to reset"],
  ])
    expect(outcome).toEqual({ code, stdout: "", stderr: expect.stringContaining(cause) });
  expect([await inSession("binding"), await history()]).toEqual([
    binding,
    ["The word is heron", "Noted"],
  ]);
});

test("a damaged mirror is named and left alone, and turns go on", async () => {
  const { inSession, state } = await talkedTo();
  const path = join(state, "transcripts.sqlite");
  const garbage = "garbage".repeat(999);
  writeFileSync(path, garbage);
  const binding = await inSession("binding");
  const stderr = expect.stringContaining(`Cannot use ${path}`);
  expect(await inSession("run", "Hi")).toEqual({ code: 0, stdout: "Noted\n", stderr });
  for (const command of ["history", "reset", "rewind"])
    expect(await inSession(command)).toMatchObject({ code: 1, stderr });
  expect([await inSession("binding"), readFileSync(path, "utf8")]).toEqual([binding, garbage]);
});

test.each(["user", "toolResult", "assistant"])(
  "after a kill -9 before the %s record, the mirror comes level with the conversation",
  async (role) => {
    const { inSession, history, file, model, last } = await talkedTo();
    const plugin = file(
      "crash.mjs",
      `export default { hooks: { before_message_write: ({ message }) => {
         if (message.role === "${role}") process.kill(process.pid, "SIGKILL");
       } } };`,
    );
    model.otherwise((reply) => {
      const latest = JSON.stringify(reply.request.body.input.at(-1));
      return reply.play(latest.includes("Crash") ? runs("echo out") : says("Noted"));
    });
    expect((await inSession("run", "--plugin", plugin, "Crash")).code).toBeNull();
    expect((await inSession("run", "--no-plugin", "After")).stdout).toBe("Noted\n");

    const mirrored = await history();
    const heard = last()
      .body.input.filter(({ role }) => role !== "developer")
      .flatMap(({ content, output }) =>
        output ? (/out\n/.exec(output.at(-1).text ?? output) ?? []) : (content?.[0].text ?? []),
      );
    expect(mirrored.filter(Boolean)).toEqual([
      ...heard.filter((text) => !text.startsWith("<")),
      "Noted",
    ]);
    expect(mirrored).toContain("Crash");
  },
);

test("a turn that made only an image prints its file", async () => {
  const { cli, env } = await cliRig({ provider: "openai", script: [draws("A dot"), []] });
  const { accessToken: token, chatgptAccountId: account_id } = fakeChatGptTokens();
  const tokens = { id_token: token, access_token: token, refresh_token: "unused", account_id };
  writeFileSync(
    join(env.CODEX_HOME, "auth.json"),
    JSON.stringify({ tokens, last_refresh: new Date() }),
  );
  const { stdout, code } = await cli(["run", "Draw"]);
  expect([code, readFileSync(stdout.trim(), "latin1").slice(1, 4)]).toEqual([0, "PNG"]);
});
