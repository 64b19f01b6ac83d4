import { calls, compacts, MODELS, says } from "@codex-harness/testkit";
import { describe, expect, test, vi } from "vitest";
import { harnessRig, hostTool } from "../../test/rig.ts";

const file = (path, content) => ({ path, content });
const persona = (content) => ({ instructions: { persona: [file("/home/SOUL.md", content)] } });

async function chatty(options) {
  const rig = await harnessRig(options);
  rig.model.otherwise(says("Noted"));
  return rig;
}

test("the whole of what we tell the model", async () => {
  const rig = await chatty({ settings: { compaction: { keep: ["Never deploy on Friday."] } } });
  await rig.run(
    "Hello",
    {
      tools: [hostTool("lookup")],
      instructions: {
        persona: [file("/home/SOUL.md", "Be brief."), file("/home/USER.md", " ")],
        guidance: { delivery: "Replies go to a chat." },
        skills: "weather: forecasts",
        memory: file("/home/MEMORY.md", "Likes tea."),
      },
      heartbeat: { checklist: file("/home/HEARTBEAT.md", "- mail"), respond() {} },
      contextEngine: { assemble: () => ({ instructions: "Earlier: birds." }) },
      hooks: {
        before_prompt_build: () => ({
          prependContext: "Before.",
          appendContext: "After.",
          systemPrompt: "From a plugin.",
        }),
      },
    },
    { trigger: "heartbeat" },
  );
  const codexOwn = /^(You are Codex|<skills_instructions>|<multi_agent|<environment_context>)/;
  const ours = ["developer", "user"].flatMap((role) =>
    rig
      .last()
      .messages(role)
      .filter((text) => !codexOwn.test(text))
      .map((text) => `[${role}] ${text}`),
  );
  expect(ours.join("\n")).toMatchInlineSnapshot(`
    "[developer] <always_keep>Never deploy on Friday.</always_keep>
    [developer] <context_engine>Earlier: birds.</context_engine>
    [developer] <heartbeat>This turn is a heartbeat: a timer started it, and nobody is waiting for a reply. Read /home/HEARTBEAT.md for what to check. End by calling the host tool heartbeat_respond; search for it if you do not see it. Stay quiet unless something needs the user now.</heartbeat>
    [developer] <host_delivery>Replies go to a chat.</host_delivery>
    [developer] <host_tools>The host has tools of its own, in the host namespace. Search for one before deciding that you cannot do something.</host_tools>
    [developer] <persona_SOUL.md>The current text of /home/SOUL.md, in place of any earlier one:

    Be brief.</persona_SOUL.md>
    [developer] <plugins>From a plugin.</plugins>
    [developer] <skills>weather: forecasts</skills>
    [user] <added_by_host>
    The current text of /home/MEMORY.md, in place of any earlier one:

    Likes tea.
    </added_by_host>
    <added_by_host>
    Before.
    </added_by_host>
    Hello
    <added_by_host>
    After.
    </added_by_host>"
  `);
});

describe.each(Object.values(MODELS))("on %s", (model) => {
  test("an edited persona takes effect on the next turn, and outlasts a restart and a compaction", async () => {
    const rig = await chatty({ model });
    const { threadId } = await rig.run("1", persona("Speak like a pirate."));
    expect((await rig.run("2", persona("Speak like a judge."))).threadId).toBe(threadId);
    expect(rig.last().messages("developer").at(-1)).toContain("Speak like a judge.");
    await rig.restart();
    await rig.run("3", persona("Speak like a judge."));
    expect(rig.count("Speak like a judge.")).toBe(1);

    rig.model.scriptFor("compaction", compacts("Summary"));
    await rig.harness.compact({ session: "s" });
    await rig.run("4", persona("Speak like a judge."));
    expect([rig.count("like a judge"), rig.count("like a pirate")]).toEqual([1, 0]);
  });

  test("over 20 turns, each request is the one before and the conversation since", async () => {
    const rig = await chatty({ model });
    const host = () =>
      rig.mirrored({
        tools: [hostTool("lookup")],
        instructions: {
          ...persona("Be brief.").instructions,
          memory: file("/m.md", "Tea."),
          skills: "weather",
        },
        hooks: { before_prompt_build: () => ({ systemPrompt: "Same." }), before_tool_call() {} },
      });
    for (let turn = 0; turn < 20; turn++) await rig.run(`Turn ${turn}`, host());
    const bodies = rig.model.requests.map(({ body }) => body);
    expect(bodies).toHaveLength(20);
    for (const [turn, { instructions, tools, input }] of bodies.slice(1).entries()) {
      const before = bodies[turn];
      expect(JSON.stringify([instructions, tools, input.slice(0, before.input.length)])).toBe(
        JSON.stringify([before.instructions, before.tools, before.input]),
      );
      expect(
        input.slice(before.input.length).map(({ content }) => content.map(({ text }) => text)),
      ).toEqual([["Noted"], [`Turn ${turn + 1}`]]);
    }
  });
});

test("a long persona arrives whole, and one past the limit is refused", async () => {
  const rig = await chatty();
  const words = Array.from({ length: 12_000 }, (_, index) => `é${index};`).join("");
  await rig.run("Hi", persona(words));
  const parts = rig
    .last()
    .messages("developer")
    .filter((text) => text.startsWith("<persona_"));
  expect(parts.map((text) => text.replace(/<\/?persona_[^>]*>/g, "")).join("")).toContain(words);
  expect((await rig.run("Hi", persona("x".repeat(500_000)))).error).toMatchObject({
    kind: "limit",
  });
});

test("memory is given when it changes, and stays out of the mirror", async () => {
  const rig = await chatty();
  for (const content of ["Tea.", "Tea.", "Coffee."])
    await rig.run("Hi", rig.mirrored({ instructions: { memory: file("/m.md", content) } }));
  expect([rig.count("Tea."), rig.count("Coffee.")]).toEqual([1, 1]);
  expect(new Set(await rig.history())).toEqual(new Set(["user: Hi", "assistant: Noted"]));
});

test("heartbeat guidance and its tool are for heartbeat turns alone", async () => {
  const rig = await chatty();
  const host = { heartbeat: { respond: vi.fn() } };
  const responds = calls("heartbeat_respond", { notify: true, message: "Mail" }, "host");
  rig.model.script(responds);
  await rig.run("Tick", host, { trigger: "heartbeat" });
  rig.model.script(responds);
  await rig.run("Hello", host);
  expect(host.heartbeat.respond.mock.calls).toEqual([[{ notify: true, message: "Mail" }]]);
  expect(rig.last().messages("developer").at(-1)).toMatch(/<heartbeat>.*no longer applies/);
});

test("a context engine gets each turn, can replace the history, and cannot fail a turn", async () => {
  const rig = await chatty();
  const ingested = [];
  const assemble = vi.fn();
  const contextEngine = {
    assemble,
    ingest: ({ records }) => ingested.push(records.map(({ text }) => text)),
  };
  await rig.run("First words", { contextEngine });
  const records = [{ id: "1", role: "user", text: "The gist", time: 0 }];
  assemble.mockReturnValue({ projection: { epoch: "1", records } });
  const { threadId } = await rig.run("Second", { contextEngine });
  expect((await rig.run("Third", { contextEngine })).threadId).toBe(threadId);
  expect([rig.count("The gist"), rig.count("First words")]).toEqual([1, 0]);
  expect(ingested[0]).toEqual(["First words", "Noted"]);

  assemble.mockRejectedValue(new Error("Broken"));
  expect(await rig.run("Fourth", { contextEngine })).toMatchObject({
    text: "Noted",
    threadId,
    notices: [expect.stringContaining("Broken")],
  });
});

test("Codex's personality is off, and the bootstrap file is given once, unless memory is searched", async () => {
  const rig = await chatty();
  const bootstrap = file("/home/BOOTSTRAP.md", "Ask for a name.");
  const memory = { ...file("/home/MEMORY.md", "Likes tea."), searchable: true };
  await rig.run("One", { instructions: { bootstrap, memory } });
  expect([rig.count("# Personality"), rig.count("Ask for a name.")]).toEqual([0, 0]);
  for (const input of ["Two", "Three"]) await rig.run(input, { instructions: { bootstrap } });
  expect(rig.count("Ask for a name.")).toBe(1);

  await rig.harness.withCodex({}, async (codex) => {
    await using plain = await codex.startThread({ cwd: rig.cwd });
    await plain.run("Hello").result;
  });
  expect(rig.count("# Personality")).toBe(1);
});
