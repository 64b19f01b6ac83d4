import { existsSync } from "node:fs";
import { join } from "node:path";
import { runs, says, waits } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../test/chromium.ts";
import { startGateway } from "../test/gateway.ts";
import { PLUGIN_FOLDER } from "../test/packed-plugin.ts";

let gateway, browser;
beforeAll(async () => {
  browser = await launchChromium();
  gateway = await startGateway({
    configure(config) {
      config.plugins.entries["codex-harness"].config = {
        appServer: { mode: "ask", sandbox: "read-only" },
      };
    },
  });
});
afterAll(() => Promise.all([browser?.close(), gateway?.close()]));

test("a command is approved and shown, and the reply streams in", async () => {
  const rest = Promise.withResolvers();
  gateway.model.script(
    runs("touch notes.md", { escalate: "May I create the notes file?" }),
    says(["I created notes.md.", " It is empty and ready for you."], {
      midway: waits(rest.promise),
    }),
  );
  const page = await browser.newPage({ viewport: { width: 820, height: 520 } });
  const shown = (text) => page.getByText(text).filter({ visible: true });
  await page.goto(gateway.chatUrl);
  const composer = page.locator("textarea:visible");
  await composer.fill("Start a notes file for me.");
  await composer.press("Enter");

  const allow = page.getByRole("button", { name: "Allow once" });
  await allow.waitFor();
  expect(await shown("May I create the notes file?").count()).toBeGreaterThan(0);
  expect(existsSync(join(gateway.cwd, "notes.md"))).toBe(false);
  await allow.click();

  await shown("I created notes.md.").first().waitFor();
  expect(await shown("ready for you").count()).toBe(0);
  expect(existsSync(join(gateway.cwd, "notes.md"))).toBe(true);
  await page.getByRole("button", { name: "touch notes.md" }).waitFor();
  rest.resolve();
  await shown("ready for you").first().waitFor();
  if (process.env.UPDATE_SCREENSHOT) {
    const path = join(PLUGIN_FOLDER, "control-ui.png");
    await page.screenshot({ path, animations: "disabled" });
  }
}, 120_000);

test("while the provider is silent, the chat says what it waits for", async () => {
  const answer = Promise.withResolvers();
  gateway.model.script([waits(answer.promise), says("At last")]);
  const asked = gateway.model.nextRequest();
  const page = await browser.newPage();
  await page.goto(gateway.chatUrl);
  const composer = page.locator("textarea:visible");
  await composer.fill("Are you there?");
  await composer.press("Enter");
  const shown = (text) => page.getByText(text).filter({ visible: true });
  await asked;
  await shown("Waiting for a response").first().waitFor();
  expect(await shown("Preparing this turn").count()).toBe(0);
  answer.resolve();
  await shown("At last").first().waitFor();
  await shown("Waiting for a response").first().waitFor({ state: "hidden" });
}, 120_000);
