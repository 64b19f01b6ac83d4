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

const plugin = (pluginName, more) => ({ marketplaceName: "openai-curated", pluginName, ...more });

test("the plugins that were allowed become the list of connectors, and none gains a permission", () => {
  const { settings, left } = carryOver({
    codexPlugins: {
      enabled: true,
      allow_all_plugins: true,
      allow_destructive_actions: "ask",
      plugins: {
        calendar: plugin("google-calendar", { allow_destructive_actions: true }),
        chat: plugin("slack@company", { allow_destructive_actions: true }),
        off: plugin("github", { enabled: false, allow_destructive_actions: true }),
        incomplete: { pluginName: "linear", allow_destructive_actions: true },
        readOnly: plugin("gmail", { allow_destructive_actions: false }),
        asking: plugin("drive"),
      },
    },
  });
  expect(settings).toEqual({ apps: { allow: ["google-calendar", "slack"] } });
  expect(left.map((line) => line.split(":")[0])).toEqual([
    "codexPlugins.allow_all_plugins",
    "codexPlugins.plugins.readOnly",
    "codexPlugins.plugins.asking",
  ]);
});

test("a list that was switched off allows no connector, even in the user's own Codex home", () => {
  const appServer = { homeScope: "user" };
  const codexPlugins = { plugins: { mail: plugin("gmail") } };
  const { settings } = carryOver({ appServer, codexPlugins });
  expect(settings.apps).toEqual({ allow: [] });
  expect(changedDefaults(settings).join()).not.toContain("apps.allow");
  expect(changedDefaults(carryOver({ appServer }).settings).join()).toContain("apps.allow");
});

test("the mode is the first changed default, unless it was chosen", () => {
  expect(changedDefaults({})[0]).toContain('"yolo" becomes "guardian"');
  expect(changedDefaults({ appServer: { mode: "yolo" } }).join()).not.toContain("guardian");
});

test("no sandbox is promised to someone who has switched it off", () => {
  const [mode] = changedDefaults({ appServer: { sandbox: "danger-full-access" } });
  expect(mode).not.toContain("in a sandbox");
});
