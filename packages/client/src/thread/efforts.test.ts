import { MODELS, says, scratchCodex } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { connect } from "../codex/connect.ts";
import { nearestEffort } from "./efforts.ts";

test("each turn's model is sent the nearest effort that it has", async () => {
  const config = { model_reasoning_effort: "max" };
  await using scratch = await scratchCodex({ model: MODELS.plain, config });
  scratch.model.otherwise(says("Done"));
  await using codex = await connect({ env: scratch.env });
  const thread = await codex.startThread({ cwd: scratch.cwd });
  for (const options of [{}, { effort: "minimal" }, { effort: null }, { model: MODELS.code }])
    await thread.run("Go", options).result;
  const turns = scratch.model.requests.filter(({ caller }) => caller === "main");
  expect(turns.map(({ body }) => body.reasoning.effort)).toEqual(["xhigh", "low", "xhigh", "max"]);
});

test.each([
  ["medium", ["high", "low"], "low"],
  ["turbo", ["low"], "turbo"],
  ["max", [], "max"],
])("%s among %j is %s", (wanted, supported, nearest) => {
  expect(nearestEffort(wanted, supported)).toBe(nearest);
});
