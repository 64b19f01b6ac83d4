import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
  compacts,
  cutsStream,
  patches,
  runs,
  says,
  spawns,
  thinks,
  uses,
} from "@codex-harness/testkit";
import { readTurns } from "@codex-harness/trajectory";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cliRig } from "../../test/rig.ts";
import { inTerminal } from "../../test/terminal.ts";
import { writeTimeline } from "./page.ts";

let browser;
beforeAll(async () => {
  const find =
    "command -v chromium || { echo 'This test needs chromium on the PATH.' >&2; false; }";
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-quic"],
  });
});
afterAll(() => browser?.close());

/** `trouble` collects errors, dialogs, and requests for anything but the page. */
async function open(path) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const [address, trouble] = [pathToFileURL(path).href, []];
  page.on("request", (request) => request.url() !== address && trouble.push(request.url()));
  for (const event of ["pageerror", "console", "dialog"])
    page.on(event, (what) => trouble.push(String(what)));
  await page.goto(address);
  return { page, trouble, detail: () => page.locator("#detail").innerText() };
}

test("a real session's page has a lane for each kind of wait, details on a click, and two themes", async () => {
  let input = 21_000;
  const takes = (ms, ...steps) => [
    () => sleep(ms),
    uses({ input: (input += 9000), cached: input - 9000, output: 400 }),
    ...steps,
  ];
  const rig = await cliRig({
    files: { "median.js": "const sorted = numbers.toSorted();\n" },
    script: [
      takes(450, thinks("Run the tests first."), runs("sleep 0.5; echo 'FAIL median'; exit 1")),
      // Over a WebSocket, Codex does not tell of its first retry.
      cutsStream(),
      takes(200, cutsStream()),
      takes(
        200,
        patches(
          "*** Update File: median.js\n@@\n-const sorted = numbers.toSorted();\n+const sorted = numbers.toSorted((a, b) => a - b);",
        ),
      ),
      takes(300, spawns("Check the other callers")),
      takes(200, runs("sleep 0.4; echo PASS", { escalate: "The tests need a port" })),
      takes(350, says("Fixed: median() now sorts by value, and the tests pass.")),
    ],
  });
  rig.model.scriptFor(
    "subAgent",
    takes(300, runs("sleep 0.2; grep -r sorted .")),
    takes(200, says("No other callers.")),
  );
  rig.model.scriptFor(
    "compaction",
    takes(500, uses({ input: 75_000 }), compacts("The median is fixed.")),
  );
  const plugin = rig.file(
    "p.mjs",
    "export default { hooks: { before_tool_call: () => new Promise((done) => setTimeout(done, 60)) } }",
  );
  const run = inTerminal(
    rig,
    ["run", "Fix the failing test", "--session", "median", "--plugin", plugin],
    {
      env: { CODEX_HARNESS_SANDBOX: "workspace-write" },
    },
  );
  await run.shows("Allow?");
  await sleep(600);
  run.type("y\r");
  expect(await run.exitCode()).toBe(0);
  await rig.cli(["compact", "--session", "median"]);
  rig.model.script(takes(600, uses({ input: 9000 }), says("The mean of the middle two.")));
  await rig.cli(["run", "And for an even count?", "--session", "median"]);
  const path = rig.file("my timeline é.html", "to be overwritten");
  expect((await rig.cli(["trace", "--html", path])).stdout).toContain("< Fixed: median()");

  const { page, trouble, detail } = await open(path);
  expect(await page.locator(".names div").allTextContents()).toEqual(
    expect.arrayContaining([
      "model",
      "tools",
      "hooks",
      "approvals",
      "retries",
      "sub-agents",
      "compaction",
      "context",
    ]),
  );
  expect(await page.getByRole("img", { name: /over time/ }).count()).toBe(2);
  await page.locator("button.tool.problem").click();
  expect(await detail()).toMatch(/failed[^]*Output\s+FAIL median\s+Exit code\s+1/);
  await page.locator("button.subAgent").click();
  expect(await detail()).toContain("No other callers.");
  await page.getByRole("button", { name: "update median.js" }).click();
  expect(await page.locator("#detail .added").innerText()).toContain("a - b");

  if (process.env.UPDATE_SCREENSHOT)
    await page.screenshot({ path: join(import.meta.dirname, "../../../../docs/timeline.png") });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect([light, await background()]).toEqual(["rgb(245, 246, 248)", "rgb(16, 18, 22)"]);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(trouble).toEqual([]);
});

test("markup from a user, a model or a command stays text", async () => {
  const attack = `</title></script><!--<script>alert(1)</script>"'><img src=x onerror=alert(1)>$&`;
  const rig = await cliRig({
    files: { attack },
    script: [runs("cat attack # <img src=y>"), says(attack)],
  });
  await rig.cli(["run", attack, "--session", attack]);
  const path = join(rig.root, "t.html");
  await rig.cli(["trace", "--html", path]);
  const { page, trouble, detail } = await open(path);
  await page.locator("button.tool").click();
  expect(await detail()).toContain(attack);
  expect(await page.locator("h1, .reply").allTextContents()).toEqual([attack, attack]);
  expect([
    await page.locator("img").count(),
    await page.locator("script").count(),
    trouble,
  ]).toEqual([0, 2, []]);
});

test.each([1, 1000])(
  "among 10,000 events in %i turns, one can be found, zoomed to and clicked",
  async (turns) => {
    const entries = Array.from({ length: 10_000 }, (_, index) => {
      const item = {
        type: "commandExecution",
        id: `c${index}`,
        command: `step ${index};`,
        status: "completed",
      };
      const frame = (offset, method, params) => ({
        time: index * 100 + offset,
        type: "received",
        method,
        message: { method, params },
      });
      const perTurn = 10_000 / turns;
      return [
        index % perTurn === 0 ? frame(0, "turn/started", {}) : [],
        frame(1, "item/started", { item }),
        frame(90, "item/completed", { item: { ...item, aggregatedOutput: `output ${index};` } }),
        (index + 1) % perTurn === 0
          ? frame(99, "turn/completed", { turn: { status: "completed" } })
          : [],
      ].flat();
    }).flat();
    const path = join((await cliRig()).root, "t.html");
    await writeTimeline(path, "long", readTurns({ read: () => entries }, "t"));

    const { page, trouble, detail } = await open(path);
    expect(await page.locator("header p").innerText()).toContain("10,000 events");
    await page.locator("#find").fill("output 7777;");
    await page.keyboard.press("Enter");
    expect(await detail()).toContain("step 7777;");
    await page.locator("#find").fill("");
    const zoomIn = page.locator("article:has(#e7777) [data-zoom='2']");
    while ((await page.locator("#e7777").boundingBox()).width < 20) await zoomIn.click();
    await page.locator("#e7778").click();
    await page.keyboard.press("ArrowRight");
    expect([await detail(), trouble]).toEqual([expect.stringContaining("output 7779;"), []]);
  },
);
