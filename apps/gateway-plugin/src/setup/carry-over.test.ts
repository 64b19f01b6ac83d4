import { expect, test } from "vitest";
import { carryOver } from "./carry-over.ts";
import { changedDefaults } from "./changed-defaults.ts";

test("a value that we refuse is named and left, and its neighbours are carried", () => {
  const { settings, left } = carryOver({
    codexDynamicToolsExclude: ["browser", 1, 2],
    appServer: {
      transport: "unix",
      url: "${CODEX_URL}",
      serviceTier: null,
      headers: { plain: "a", secret: { source: "env", id: "TOKEN" } },
    },
  });
  expect(settings).toEqual({ appServer: { url: "${CODEX_URL}", serviceTier: null } });
  expect(left.map((line) => line.split(":")[0])).toEqual([
    "appServer.transport",
    "appServer.headers",
    "codexDynamicToolsExclude",
  ]);
});

test("the mode is the first changed default, unless it was chosen", () => {
  expect(changedDefaults({})[0]).toContain('"yolo" becomes "guardian"');
  expect(changedDefaults({ appServer: { mode: "yolo" } }).join()).not.toContain("guardian");
});

test("no sandbox is promised to someone who has switched it off", () => {
  const [mode] = changedDefaults({ appServer: { sandbox: "danger-full-access" } });
  expect(mode).not.toContain("in a sandbox");
});
