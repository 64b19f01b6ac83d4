// `chat` in a real pseudo-terminal, on the real Codex. The model is scripted.
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { asks, calls, compacts, patches, runs, says, uses, waits } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { cliRig, jsonLines } from "../../test/rig.ts";
import { inTerminal } from "../../test/terminal.ts";

const [CTRL_C, CTRL_D, CTRL_U, UP] = ["\x03", "\x04", "\x15", "\x1b[A"];
const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const ASKS = /Allow\? \[y\]es, \[a\]lways, \[N\]o:\n\n.*Needs approval/;
const IDLE = /\/help ─+\n›$/;
const escalates = (command) => runs(command, { escalate: "It must" });

test("a chat goes through a turn, approvals, a question, a steer, commands and Ctrl-C", async () => {
  const rest = Promise.withResolvers();
  const rig = await cliRig({
    script: [
      [uses({ input: 26_000 }), escalates("echo made | tee a")],
      patches("*** Add File: b\n+hello"),
      [uses({ input: 26_000 }), asks("Which colour?", ["Red", "Blue"])],
      says(["# Result\n\nIt is **done**", ", at last."], { midway: waits(rest.promise) }),
    ],
  });
  const chat = inTerminal(rig, ["chat", "--session", "s"]);
  await chat.shows(IDLE);
  chat.type("\x1b[200~Line one\rLine two\x1b[201~\r");
  expect(await chat.shows(ASKS)).toContain("› Line one\n  Line two\n\n$ echo made | tee a");
  expect(rig.last().messages("user").at(-1)).toBe("Line one\nLine two");
  chat.type(`y${CTRL_D}\r`);
  await chat.shows(/ {2}made\n[^]*Apply this patch\?[^]*│ \+hello\nAllow/);
  chat.type("\r");
  await chat.shows("own answer");
  chat.type("2\r");
  await chat.shows(/Result\n\nIt is done\n[^]*Waiting on model \d+s · context 11%/);
  rest.resolve();
  await chat.shows(/It is done, at last\.\n\n─ context 1% · s · gpt-6.3-astra/);
  expect(["a", "b"].map((name) => existsSync(join(rig.cwd, name)))).toEqual([true, false]);
  expect(rig.last().toolOutputs.at(-1)).toContain("Blue");

  rig.model.script(says("Thinking aloud", { midway: waits() }), says("Steered"));
  chat.type("Second\r");
  await chat.shows("Thinking aloud");
  chat.type("Be brief\r");
  await chat.shows(/› Be brief\n\nSteered\n\n─ context/);
  expect(rig.last().messages("user").slice(-2)).toEqual(["Second", "Be brief"]);

  rig.model.scriptFor("compaction", compacts("The gist"));
  chat.type("/compact\r");
  await chat.shows("The gist");
  chat.type("/trace 2\r");
  await chat.shows("Turn 2 of 3");
  chat.type("/reset everything\r/stauts x\r");
  await chat.shows(/takes no argument[^]*Did you mean "status"/);
  chat.type("/se");
  expect(await chat.shows("find words in all")).not.toContain("afresh");
  chat.type("t\r");
  await chat.shows("There is no command /set.");

  rig.model.script(escalates("touch c"));
  chat.type("Ask again\r");
  await chat.shows(ASKS);
  chat.type(`rather not${CTRL_C}`);
  await chat.shows(/withdrawn[^]*Stopped\.\n\n─.*\n› rather not$/);
  chat.type(CTRL_U);

  rig.model.script(runs("sleep 0.3; echo ticking; sleep 60"));
  chat.type("Third\r");
  await chat.shows(/ {2}ticking[^]*Running a tool/);
  chat.type(`/image ${rig.file("dot.png", Buffer.from(PNG, "base64"))}\r`);
  await chat.shows("It goes with your next message.");
  chat.type(`Never read\r${CTRL_C}`);
  await chat.shows(/Unsent images[^]*─ Ctrl-C again leaves.*\n› Never read$/);
  rig.model.script(says("Seen", { midway: waits() }));
  chat.type("\r");
  await chat.shows(/^Seen/m);
  expect(JSON.stringify(rig.last().body.input)).toContain("data:image/png");
  chat.type(CTRL_C);
  await chat.shows(/Seen\n+Stopped\.\n\n─ Ctrl-C again leaves.*\n›$/);
  chat.type(CTRL_C);
  expect(await chat.exitCode()).toBe(130);
  expect(chat.text()).toMatch(
    /^earlier output[^]* {2}ticking\n[^]*Stopped\.\nContinue with --session s\n\[exit/,
  );
  expect(chat.text()).not.toContain("──");
  expect(chat.raw()).not.toMatch(new RegExp(String.raw`\x1b\[3\dm`));

  const again = inTerminal(rig, ["chat", "--session", "s"]);
  expect(await again.shows(IDLE)).toContain("› Never read");
  again.type(UP + UP + UP);
  await again.shows(/─\n› Third$/);
  again.type("\x05\x15/exit\r");
  expect(await again.exitCode()).toBe(0);
  expect(statSync(join(rig.state, "input-history.jsonl")).mode & 0o077).toBe(0);
});

test("the input history keeps no known secret, and no message that was rewound", async () => {
  const rig = await cliRig({ script: [says("First answer"), says("Second answer")] });
  rig.env.MY_API_KEY = "canary-0123456789";
  const chat = inTerminal(rig, ["chat", "--session", "s"]);
  await chat.shows(IDLE);
  chat.type("Use canary-0123456789\r");
  await chat.shows(/First answer\n\n─ context/);
  chat.type("Oops, my password is heron\r");
  await chat.shows(/Second answer\n\n─ context/);
  const stored = () => jsonLines(readFileSync(join(rig.state, "input-history.jsonl"), "utf8"));
  await expect.poll(stored).toEqual(["Use [redacted]", "Oops, my password is heron"]);
  chat.type("/rewind\r");
  await chat.shows("Dropped from the conversation");
  await expect.poll(stored).toEqual(["Use [redacted]", "/rewind"]);
  chat.type(CTRL_D);
  expect(await chat.exitCode()).toBe(0);
});

test("at 40 columns, no text drives the terminal or disguises a command, and half a message answers nothing", async () => {
  const attack = "\x1b]0;owned\x07\x1b[2J\x1b[8m\x9b2J\u202e";
  const typing = Promise.withResolvers();
  const disguised = `touch a;${" ".repeat(28)}$ ls\r\x1b[2K${"\n".repeat(30)}ls`;
  const rig = await cliRig({
    files: { [`x${attack}`]: "", "x.txt": "" },
    script: [
      runs(String.raw`printf 'out\033]0;owned\007\033[2J\033c'`),
      [waits(typing.promise), escalates(disguised)],
      says(`Said ${attack} [here](https://example.com/${attack}) &#27;[2J`),
    ],
  });
  rig.model.otherwise(says("Noted"));
  const chat = inTerminal(rig, ["chat", "Go"], { columns: 40, colour: true });
  await chat.shows(/^ {2}out/m);
  chat.type("use option ");
  await chat.shows("use option");
  typing.resolve();
  await chat.shows("A question is waiting");
  // Longer than any pause after which a prompt takes the keys.
  await chat.shows(/Needs approval (?:[2-9]|\d\d)s/);
  chat.type("a");
  await chat.shows(/› use option a$/);
  chat.type(CTRL_U);
  const prompt = await chat.shows(/Allow\?/);
  expect(prompt).toContain(String.raw`│ $ touch a;${"\n"}┆ $ ls\u{d}\u{1b}[2K`);
  expect(prompt).toMatch(/This takes 3\d rows/);
  chat.type("use git instead\r");
  await chat.shows("› use git instead");
  chat.type("carefully");
  expect(await chat.shows(/› use git instead\n[^]*─ context.*\n› carefully$/)).toContain(
    "example.com",
  );
  expect(existsSync(join(rig.cwd, "a"))).toBe(false);

  chat.resize(30);
  await chat.shows(/[^─]\n\n─ context.{21}\n› carefully$/);
  chat.type(" ./x\t");
  await chat.shows("carefully ./x.txt");
  chat.type(CTRL_C + CTRL_D);
  expect(await chat.exitCode()).toBe(0);
  for (const code of ["\x1b]0;", "\x1b[2J", "\x1b[3J", "\x1b[8m", "\x1bc", "\x9b", "\u202e"])
    expect(chat.raw()).not.toContain(code);
  expect(chat.raw()).toContain("\x1b[36m");
});

const PLUGIN = `export default { tools: [
  { name: "quits", description: "", execute() { process.exit(7); } },
  { name: "leaks", description: "", execute() { console.log("logged"); Promise.reject(new Error("oops")); } },
] }`;

test.each([
  ["Ctrl-D at a prompt", escalates("touch a"), ASKS, (chat) => chat.type(CTRL_D), 0],
  [
    "/exit at a question",
    asks("Which?", ["Red", "Blue"]),
    "own answer",
    (chat) => chat.type("/exit\r"),
    0,
  ],
  ["SIGTERM", waits(), "Waiting on model", (chat) => process.kill(chat.pid(), "SIGTERM"), 130],
  ["a plugin's exit", calls("quits", {}, "openclaw"), "", () => {}, 7],
  [
    "Ctrl-D after a plugin's stray error",
    calls("leaks", {}, "openclaw"),
    /logged[^]*oops/,
    (chat) => chat.type(CTRL_D),
    0,
  ],
])("the terminal is restored after %s", async (_, step, ready, leave, code) => {
  const rig = await cliRig({ script: [step, waits()] });
  const chat = inTerminal(rig, ["chat", "Go", "--plugin", rig.file("p.mjs", PLUGIN)]);
  await chat.shows(ready);
  leave(chat);
  expect([await chat.exitCode(), existsSync(join(rig.cwd, "a"))]).toEqual([code, false]);
});

test("a chat ends when its terminal is closed", async () => {
  const chat = inTerminal(await cliRig({ script: [waits()] }), ["chat", "Go"]);
  await chat.shows("Waiting on model");
  chat.hangUp();
  await vi.waitFor(() => expect(() => process.kill(chat.pid(), 0)).toThrow("ESRCH"), 30_000);
});

test("with no terminal, each line is a turn or a command, until one fails", async () => {
  const { cli, last } = await cliRig({ script: [says("One"), says("Two")] });
  const stdin = "\ufeff/binding\r\n\r\n//etc is full\r\n/nonsense\r\nNever sent\r\n";
  const { stdout, code } = await cli(["chat", "--json", "Hi"], { stdin });
  expect(
    jsonLines(stdout).filter(({ type }) => ["result", "command"].includes(type)),
  ).toMatchObject([
    { text: "One" },
    { name: "binding", data: { threadId: last().threadId } },
    { text: "Two" },
    { error: { kind: "invalid" } },
  ]);
  expect([code, last().messages("user").slice(-2)]).toEqual([2, ["Hi", "/etc is full"]]);
});

test("with no terminal, no more lines run once the reader has left", async () => {
  const { start, model } = await cliRig();
  model.otherwise(says("Unseen"));
  const { child, done } = start(["chat"], { stdin: "One\nTwo\nThree\n" });
  done.catch(() => {});
  child.stdout.destroy();
  const [code] = await once(child, "exit");
  expect([code, model.requests.length]).toEqual([0, 1]);
});
