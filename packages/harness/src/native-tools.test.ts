import { expect, test } from "vitest";
import { allowsCall } from "./native-tools.ts";

test.each([
  ["read_mcp_resource", { server: " stub" }, false],
  ["list_mcp_resources", {}, false],
  ["read_mcp_resource", { server: "other" }, true],
])("with one MCP server denied, %s %j is allowed: %s", (toolName, params, allowed) => {
  expect(allowsCall({ deny: ["mcp__stub__*"] }, { toolName, params })).toBe(allowed);
});
