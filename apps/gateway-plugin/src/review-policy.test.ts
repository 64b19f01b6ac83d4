import { expect, test } from "vitest";
import { reviewingHost } from "./review-policy.ts";

const api = { runtime: { sandbox: { resolveWorkspaceAuthority: () => ({ sandboxed: false }) } } };

/** A review in a session of the channel `chat`, asked for from the web chat. */
function review(channels) {
  const session = {
    config: { channels },
    agentId: "a",
    sessionKey: "agent:a:chat:group:1",
    entry: {},
  };
  return reviewingHost(api, session, "webchat", {});
}

test.each([
  { groups: { "*": { tools: { deny: ["exec"] } } } },
  { accounts: { work: { guilds: { 1: { channels: { 2: { tools: { allow: ["read"] } } } } } } } },
  { groups: { 1: { toolsBySender: { "id:7": { deny: ["exec"] } } } } },
  { groups: [{ tools: { deny: ["exec"] } }] },
  { tools: { newRule: true } },
  { tools: "none" },
])("a review is refused in a channel with %j", (chat) => {
  expect(() => review({ chat })).toThrow("its channel has tool rules");
});

test.each([
  { groups: { "*": { requireMention: true } } },
  { groups: { 1: { tools: {}, toolsBySender: {} } } },
  { groups: { 1: { tools: { deny: [] } } } },
  { groups: { 'power "tools': { requireMention: true } } },
])("a review may read, and no more, in a channel with %j", (chat) => {
  const other = { tools: { deny: ["exec"] } };
  expect(review({ chat, other }).limits).toEqual({ sandbox: "read-only", escalation: "nobody" });
});
