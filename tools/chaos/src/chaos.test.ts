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

const calmTurn = { site: "spawned", account: "home", toolset: "usual" };

// The scratch folder is in /tmp, which commands may write, so the sandbox protects each file of the
// state folder. If one of those is missing, a command that ends makes another fail to start.
test("the sandboxed commands of several sessions at once all run", async () => {
  await using conductor = await Conductor.start();
  await conductor.play(
    Array.from({ length: 12 }, (_, id) => ({
      ...calmTurn,
      id,
      session: `session-${id % 6}`,
      site: "remote",
      actions: ["command", "command", "command"],
    })),
  );
  await conductor.finish();
  expect(conductor.ledger.violations).toEqual([]);
  expect(conductor.ledger.tally.effects).toBe(36);
});

test("with a guard taken out, a run breaks its promise", async () => {
  await using conductor = await Conductor.start("policy");
  await conductor.play([{ ...calmTurn, id: 0, session: "s", actions: ["blocked"] }]);
  await conductor.finish();
  expect(conductor.ledger.violations).toEqual(["A blocked command ran: blocked 0.0."]);
});
