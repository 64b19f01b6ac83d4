import { expect, test } from "vitest";
import { allowsCall } from "./native-tools.ts";

test.each([
  ["read_mcp_resource", { server: " stub" }, false],
  ["list_mcp_resources", {}, false],
  ["read_mcp_resource", { server: "other" }, true],
])("with one MCP server denied, %s %j is allowed: %s", (toolName, params, allowed) => {
  expect(allowsCall({ deny: ["mcp__stub__*"] }, { toolName, params })).toBe(allowed);
});

test.each([
  [
    "mcp__codex_apps__Google Calendar.create-Event",
    "mcp__codex_apps__google_calendar__create_event",
  ],
  ["mcp__codex_apps__gcal.create", "mcp__codex_apps__google_calendar__gcal_create"],
  ["mcp__codex_apps__gmail.*", "mcp__codex_apps__gmail__send_email"],
  ["mcp__my-server__a_name_that_codex_cut", "mcp__my_server__a_name_th_91908e1e2221"],
])("denying %s denies what a hook calls %s", (pattern, toolName) => {
  expect(allowsCall({ deny: [pattern] }, { toolName, params: {} })).toBe(false);
});

test.each([
  ["mcp__a__*", "mcp__a_b__tool"],
  ["mcp__codex_apps__gmail__*", "mcp__codex_apps__gmail_archive__search"],
  ["mcp__codex_apps__gmail.search", "mcp__codex_apps__other__gmail_search"],
])("allowing %s does not allow %s", (pattern, toolName) => {
  expect(allowsCall({ allow: [pattern] }, { toolName, params: {} })).toBe(false);
});
