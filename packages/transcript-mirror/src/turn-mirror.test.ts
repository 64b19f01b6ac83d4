import { expect, test } from "vitest";
import { endsTurn, forHost, SessionMirror, startsTurn, turnMarker } from "./index.ts";

const TURN = { threadId: "thread", turnId: "turn" };
const PROMPT = { type: "input", itemId: "1", texts: ["Go"], attachments: 0 };
const COMPLETED = { status: "completed", usage: {} };
const failed = (error) => ({ status: "failed", error, usage: {} });

function started() {
  const written = [];
  const sink = {
    append: (records) => void written.push(...records),
    rewind: (id) => void written.push({ rewound: id }),
  };
  const mirror = new SessionMirror({ sink });
  const memo = { mirrored: true };
  const codex = { mask: (text) => text.replace("sk-1", "[masked]") };
  return { written, mirror, memo, turn: mirror.startTurn({ codex, threadId: "thread", memo }) };
}

test.each([
  ["a completed turn", [PROMPT], COMPLETED, true],
  [
    "a turn that the provider failed",
    [PROMPT],
    failed({ kind: "timeout", source: "provider" }),
    true,
  ],
  ["a turn that Codex may still be running", [PROMPT], failed({ reached: "unknown" }), false],
  ["a turn whose prompt was never announced", [], { status: "interrupted", usage: {} }, false],
])("whether %s is marked as whole", async (_, events, result, isWhole) => {
  const { written, memo, turn } = started();
  for (const event of [{ type: "started", ...TURN }, ...events]) turn.see(event);
  expect(memo.mirrored).toBe(false);
  await turn.finish(result);
  expect([written.some(endsTurn), memo.mirrored]).toEqual([isWhole, isWhole]);
});

test("answers are recorded as a call, without secrets", async () => {
  const { turn } = started();
  turn.see({ type: "started", ...TURN });
  const questions = [
    { id: "a", question: "Key?" },
    { id: "b", question: "Password?", isSecret: true },
    { id: "c", question: "Colour?" },
  ];
  turn.seeAnswers(questions, { a: ["sk-1"], b: ["hunter2"] });
  expect((await turn.finish(COMPLETED)).records).toMatchObject([
    {
      tool: { name: "request_user_input" },
      text: "Key? [masked]\nPassword? [a secret, which is not recorded]\nColour? [no answer]",
    },
  ]);
});

test.each([
  ["stay out of the mirror", false, []],
  ["replace an earlier turn once released", true, ["earlier", "marker", "user", "marker"]],
])("held records %s", async (_, releases, expected) => {
  const { written, mirror, turn } = started();
  mirror.hold();
  for (const event of [{ type: "started", ...TURN }, PROMPT]) turn.see(event);
  if (releases) mirror.release("earlier");
  await turn.finish(COMPLETED);
  expect(written.map(({ role, rewound }) => role ?? rewound)).toEqual(expected);
});

test("a host's event has neither attachments nor an encrypted summary", () => {
  expect(forHost({ ...PROMPT, media: [{ type: "image", url: "data:" }] })).toEqual(PROMPT);
  expect(forHost({ type: "compaction", encryptedSummary: "x" })).toEqual({ type: "compaction" });
});

test("markers have the ids that the first release stored", () => {
  const [start, end] = [turnMarker("start", TURN), turnMarker("end", TURN)];
  expect([start.id, end.id]).toEqual(["turn:marker:start", "turn:marker:end"]);
  expect([startsTurn(start), startsTurn(start, "turn"), endsTurn(end)]).toEqual([true, true, true]);
  expect([startsTurn(end), startsTurn(start, "other"), endsTurn(start)]).toEqual([
    false,
    false,
    false,
  ]);
  expect(endsTurn({ id: "turn:compaction:1:end", role: "compaction" })).toBe(false);
});
