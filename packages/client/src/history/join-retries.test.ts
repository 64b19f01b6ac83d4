import { expect, test } from "vitest";
import { joinRetries } from "./join-retries.ts";

const turn = (id, rootTurnId, status, ...types) => ({
  id,
  rootTurnId,
  status,
  items: types.map((type) => ({ type })),
});

test.each([
  [
    "retries are joined to the first try",
    [
      turn("c", "a", "completed", "agentMessage"),
      turn("b", "a", "interrupted", "reasoning"),
      turn("a", "a", "interrupted", "userMessage"),
    ],
    [turn("a", "a", "completed", "userMessage", "reasoning", "agentMessage")],
  ],
  [
    "so is one that has no root, as Codex 0.154 stores it",
    [turn("b", null, "completed", "agentMessage"), turn("a", null, "interrupted", "userMessage")],
    [turn("a", null, "completed", "userMessage", "agentMessage")],
  ],
  [
    "a review's two turns stay apart",
    [
      turn("b", "a", "interrupted", "userMessage"),
      turn("a", "a", "interrupted", "enteredReviewMode"),
    ],
  ],
  [
    "so do a sub-agent's turns for different parents",
    [turn("b", "y", "completed", "agentMessage"), turn("a", "x", "interrupted")],
  ],
  [
    "and a compaction that follows a Stop",
    [
      turn("b", null, "completed", "contextCompaction"),
      turn("a", null, "interrupted", "userMessage"),
    ],
  ],
])("%s", async (_, stored, joined = stored) => {
  expect(await Array.fromAsync(joinRetries(stored))).toEqual(joined);
});
