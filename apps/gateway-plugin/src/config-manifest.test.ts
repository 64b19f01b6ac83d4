import { expect, test, vi } from "vitest";
import manifest from "../openclaw.plugin.json" with { type: "json" };
import { configManifest } from "./config-manifest.ts";

test("the manifest has today's settings", () => {
  const { configSchema, uiHints } = manifest;
  expect({ configSchema, uiHints }, "Run: pnpm --filter gateway-plugin manifest").toEqual(
    configManifest(),
  );
});

test.each([
  ["codex-harness", "cx", "plugin"],
  ["codex", "codex", "reserved"],
])("the manifest's id %s gives the command /%s", async (id, COMMAND_NAME, COMMAND_OWNERSHIP) => {
  vi.resetModules();
  vi.doMock("../openclaw.plugin.json", () => ({ default: { id } }));
  expect(await import("./identity.ts")).toMatchObject({ COMMAND_NAME, COMMAND_OWNERSHIP });
});
