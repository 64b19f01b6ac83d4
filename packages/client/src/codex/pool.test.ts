import { fakeAppServer, says, scratchCodex } from "@codex-harness/testkit";
import { once } from "node:events";
import { expect, test } from "vitest";
import { untilTestEnds } from "../../test/rig.ts";
import { createPool } from "../index.ts";

test("equal options share a server, which closes with its last lease", async () => {
  const { env, cwd } = untilTestEnds(await scratchCodex({ script: [says("Hi")] }));
  await using pool = createPool();
  const reordered = Object.fromEntries(Object.entries(env).toReversed());
  const [first, second] = await Promise.all([pool.lease({ env }), pool.lease({ env: reordered })]);
  expect(second.codex).toBe(first.codex);
  await first.release();
  await first.release();
  expect((await (await second.codex.startThread({ cwd })).run("Go").result).text).toBe("Hi");
  await second.release();
  expect(second.codex.signal.aborted).toBe(true);
});

test("different credentials or environments never share", async () => {
  const { stdio } = untilTestEnds(await fakeAppServer({ "account/login/start": () => ({}) }));
  await using pool = createPool();
  const variants = [
    {},
    { env: { GONE: undefined } },
    ...["a", "b"].map((apiKey) => ({ credential: { type: "apiKey", apiKey } })),
  ];
  const leases = await Promise.all(variants.map((variant) => pool.lease({ ...stdio, ...variant })));
  expect(new Set(leases.map(({ codex }) => codex)).size).toBe(4);
});

test("a caller's handlers never answer for a caller who gave others, or none", async () => {
  const method = "item/commandExecution/requestApproval";
  const { stdio } = untilTestEnds(
    await fakeAppServer({ "account/logout": (_, peer) => peer.request(method, { threadId: "t" }) }),
  );
  await using pool = createPool();
  const accept = () => ({ decision: "accept" });
  const cancel = () => ({ decision: "cancel" });
  const leases = [];
  for (const handlers of [{ [method]: accept }, undefined, { [method]: cancel }])
    leases.push(await pool.lease({ ...stdio, handlers }));
  const answers = await Promise.all(leases.map(({ codex }) => codex.request("account/logout")));
  expect(answers.map(({ result }) => result.decision)).toEqual(["accept", "decline", "cancel"]);
  expect((await pool.lease({ ...stdio, handlers: { [method]: accept } })).codex).toBe(
    leases[0].codex,
  );
  expect((await pool.lease({ ...stdio, handlers: {} })).codex).toBe(leases[1].codex);
});

test("a connection that died or never came up is replaced", async () => {
  let userAgent = "fake/0.1.0";
  const { url } = untilTestEnds(
    await fakeAppServer({
      initialize: () => ({ userAgent }),
      "account/logout": (_, peer) => peer.hangUp(),
    }),
  );
  await using pool = createPool();
  await expect(pool.lease({ url })).rejects.toMatchObject({ kind: "version" });
  userAgent = "fake/1.0.0";
  const dying = await pool.lease({ url });
  await expect(dying.codex.request("account/logout")).rejects.toMatchObject({ kind: "connection" });
  const fresh = await pool.lease({ url });
  await dying.release();
  expect(await fresh.codex.request("config/read")).toEqual({ config: {} });
});

test("servers that keep dying are replaced after longer and longer pauses", async () => {
  const { url } = untilTestEnds(
    await fakeAppServer({ "account/logout": (_, peer) => peer.hangUp() }),
  );
  await using pool = createPool();
  const pauses = [];
  let died = Date.now();
  for (let death = 0; death < 4; death++) {
    await using lease = await pool.lease({ url });
    pauses.push(Date.now() - died);
    died = Date.now();
    await expect(lease.codex.request("account/logout")).rejects.toMatchObject({ lost: true });
  }
  expect(pauses[2]).toBeGreaterThan(90);
  expect(pauses[3]).toBeGreaterThan(240);
});

test("an idle connection is kept for idleMs, and a closed pool lends nothing", async () => {
  const { url } = untilTestEnds(await fakeAppServer());
  const pool = createPool({ idleMs: 50 });
  const first = await pool.lease({ url });
  await first.release();
  const second = await pool.lease({ url });
  expect(second.codex).toBe(first.codex);
  await second.release();
  await once(second.codex.signal, "abort");
  await pool.close();
  await expect(pool.lease({ url })).rejects.toThrow(/pool is closed/);
});
