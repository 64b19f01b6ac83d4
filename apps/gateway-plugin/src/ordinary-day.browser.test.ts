// One conversation in the web chat, through all that an operator does in a day. The tests run in order.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  apiKeyProfile,
  chatGptProfile,
  loadPlugin,
  storeAuthProfiles,
  writePluginManifests,
} from "@codex-harness/gateway-rig";
import { calls, flakyProxy, PIXEL_PNG, rejects, runs, says, thinks } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../test/chromium.ts";
import { API_KEY, MODELS, startGateway } from "../test/gateway.ts";

const ACCOUNT = { id: "account-1" };
const SESSION = "agent:main:main";
const FIRST_COMMAND = "echo first-$((6*7))";
const TIDES_PLUGIN = `export default {
  id: "tides",
  register: (api) => api.registerTool({
    name: "tides",
    label: "Tides",
    description: "Gives the next high tide",
    parameters: { type: "object", properties: { port: { type: "string" } } },
    execute: async (_, { port }) => ({ content: [{ type: "text", text: "Noon at " + port }], details: {} }),
  }),
};`;

let gateway, browser, network, page;
/** How many times the page has connected to the gateway. */
let connections = 0;

beforeAll(async () => {
  browser = await launchChromium();
  gateway = await startGateway({
    accounts: [ACCOUNT],
    configure(config, scratch) {
      const fallbacks = [`openai/${MODELS.plain}`];
      config.agents.defaults.model = { primary: `openai/${MODELS.code}`, fallbacks };
      config.auth = { order: { openai: ["openai:main-0", "openai:main-1"] } };
      storeAuthProfiles(scratch, { main: [chatGptProfile(ACCOUNT), apiKeyProfile(API_KEY)] });
      writeFileSync(join(scratch.cwd, "SOUL.md"), "Speak like a clerk.");
    },
  });
  network = await flakyProxy(gateway.chatUrl);
  page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => payload.includes('"hello-ok"') && connections++),
  );
  await page.goto(
    Object.assign(new URL(gateway.chatUrl), { port: new URL(network.url).port }).href,
  );
});
afterAll(async () => {
  await browser?.close();
  await Promise.all([network?.close(), gateway?.close()]);
});

const last = () => gateway.model.requests.at(-1);
const shown = (text) => page.getByText(text).filter({ visible: true }).first();
const notices = async () =>
  (await gateway.history(SESSION)).filter((line) => /new thread|rewound/.test(line));

let turns = 0;
/** Types a message, lets the model make these calls, and resolves with their results. */
async function turn(...steps) {
  const reply = `Reply number ${++turns}.`;
  gateway.model.script(...steps, [thinks(), says(reply)]);
  const composer = page.locator("textarea:visible");
  await composer.fill(`Message number ${turns}.`);
  await composer.press("Enter");
  await shown(reply).waitFor();
  // A message that is sent before the run has ended would steer it.
  const isRunning = async () =>
    (await gateway.rpc("sessions.list", {})).sessions.some(({ hasActiveRun }) => hasActiveRun);
  await expect.poll(isRunning, { timeout: 30_000 }).toBe(false);
  return last().toolOutputs.slice(-steps.length);
}

async function expectToolsToWork() {
  const results = await turn(runs("echo shell-$((1+1))"), calls("session_status", {}, "openclaw"));
  expect(results).toEqual([expect.stringContaining("shell-2"), expect.stringContaining(SESSION)]);
}

async function expectOneThread() {
  const { requests } = gateway.model;
  expect(new Set(requests.map(({ threadId }) => threadId)).size).toBe(1);
  const extended = requests.slice(1).map((request, index) => request.extends(requests[index]));
  expect(extended).toEqual(extended.map(() => true));
  expect(await notices()).toEqual([]);
}

function expectFirstTurnToBeKnown() {
  expect(last().images).toEqual(gateway.model.requests[0].images);
  expect(JSON.stringify(last().body.input)).toContain(FIRST_COMMAND);
  expect(last().toolOutputs[0]).toContain("first-42");
  const said = last()
    .messages("user")
    .join()
    .match(/Message number \d+/g);
  expect(said).toEqual(Array.from({ length: turns }, (_, index) => `Message number ${index + 1}`));
}

async function reconnectingAfter(disturb) {
  const before = connections;
  await disturb();
  await expect.poll(() => connections, { timeout: 60_000 }).toBeGreaterThan(before);
}

test("the conversation begins with an attachment and a command", async () => {
  const image = {
    name: "dot.png",
    mimeType: "image/png",
    buffer: Buffer.from(PIXEL_PNG, "base64"),
  };
  await page.locator("textarea:visible").waitFor();
  await page.locator("input[type=file]").first().setInputFiles(image);
  await page.locator("img[src^='blob:'], img[src^='data:image/png']").first().waitFor();
  expect(await turn(runs(FIRST_COMMAND))).toEqual([expect.stringContaining("first-42")]);
  expect([last().account, last().images.length]).toEqual([ACCOUNT.id, 1]);
}, 120_000);

test.each([
  [
    "a hot reload of the model settings",
    () =>
      gateway.reload((config) => {
        config.models.providers = { openai: { models: [{ id: "another", name: "Another" }] } };
      }),
  ],
  ["a restart", () => reconnectingAfter(() => gateway.stop().then(() => gateway.start()))],
  ["a dropped browser socket", () => reconnectingAfter(() => network.cut())],
])(
  "it stays on its thread through %s",
  async (_, disturb) => {
    await disturb();
    await expectToolsToWork();
    await expectOneThread();
  },
  180_000,
);

test("it gains the tool of a newly installed plugin", async () => {
  const folder = join(gateway.root, "tides");
  writePluginManifests(folder, "tides", { contracts: { tools: ["tides"] } });
  writeFileSync(join(folder, "index.js"), TIDES_PLUGIN);
  await gateway.reload((config) => loadPlugin(config, "tides", folder));
  expect(await turn(calls("tides", { port: "Dover" }, "openclaw"))).toEqual([
    expect.stringContaining("Noon at Dover"),
  ]);
  expect(JSON.stringify(last().body.input)).toContain("Gives the next high tide");
  await expectToolsToWork();
  await expectOneThread();
}, 120_000);

test("it takes up an edited persona", async () => {
  writeFileSync(join(gateway.cwd, "SOUL.md"), "Speak like a pirate.");
  await expectToolsToWork();
  expect(JSON.stringify(last().body.input)).toMatch(/like a clerk[^]*like a pirate/);
  await expectOneThread();
  expectFirstTurnToBeKnown();
});

test("under the next auth profile, the model still has the attachment and the first command", async () => {
  const resets_at = Math.floor(Date.now() / 1000) + 7200;
  const spent = rejects(429, { type: "usage_limit_reached", resets_at });
  gateway.model.whenever(({ account }) => account === ACCOUNT.id, spent);
  await expectToolsToWork();
  expect(last()).toMatchObject({
    model: MODELS.code,
    headers: { authorization: `Bearer ${API_KEY}` },
  });
  expectFirstTurnToBeKnown();
  expect(await notices()).toEqual([expect.stringContaining("encrypted for another account")]);
  await shown("encrypted for another account").waitFor();
}, 120_000);

test("on the fallback model, it still has both", async () => {
  const overloaded = rejects(503, { code: "server_is_overloaded" });
  gateway.model.whenever(({ model }) => model === MODELS.code, overloaded);
  await expectToolsToWork();
  expect(last().model).toBe(MODELS.plain);
  expectFirstTurnToBeKnown();
  expect((await notices()).slice(1)).toEqual([expect.stringContaining("earlier model")]);
}, 120_000);
