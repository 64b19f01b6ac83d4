import { expect, test } from "vitest";
import { Conductor } from "./conductor.ts";
import { chaosPlan } from "./plan.ts";

test("a short chaos run keeps every promise", { timeout: 240_000 }, async () => {
  await using conductor = await Conductor.start();
  await conductor.play(chaosPlan({ seed: 1, turns: 60, sessions: 8, faultRate: 0.2 }));
  await conductor.finish();
  const { violations, tally } = conductor.ledger;
  expect(violations).toEqual([]);
  expect(Object.keys(tally).filter((what) => what.startsWith("fault")).length).toBeGreaterThan(3);
  for (const what of ["change of account", "change of toolset", "rollout deleted", "rollout cut"])
    expect(tally).toHaveProperty([what]);
  expect(tally.completed).toBeGreaterThan(20);
});

test("with a guard taken out, it does not", async () => {
  await using conductor = await Conductor.start("policy");
  await conductor.play([
    {
      id: 0,
      session: "s",
      site: "spawned",
      account: "home",
      toolset: "usual",
      actions: ["blocked"],
    },
  ]);
  await conductor.finish();
  expect(conductor.ledger.violations).toEqual(["A blocked command ran: blocked 0.0."]);
});
