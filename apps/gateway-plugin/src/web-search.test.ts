// The gateway's `tools.web.search`, as it shows in what the real Codex sends.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { loadPlugin } from "@codex-harness/gateway-rig";
import { calls, says } from "@codex-harness/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { MODELS, startGateway } from "../test/gateway.ts";

const ALLOW_LIST = { allowedDomains: ["example.com"] };

/** In code mode Codex searches by a request of its own, which the scripted model does not keep. */
const searches = [];
const noteSearch = ({ request }) =>
  request.url.endsWith("/alpha/search") && searches.push(json(request));

let gateway;
beforeAll(async () => {
  subscribe("http.server.request.start", noteSearch);
  gateway = await startGateway({
    configure(config, { cwd }) {
      loadPlugin(config, "test-search", join(import.meta.dirname, "../test/search-plugin"));
      config.agents.entries = {
        code: { default: true, workspace: cwd },
        plain: { workspace: cwd, model: `openai/${MODELS.plain}` },
        restricted: { workspace: cwd, tools: { deny: ["exec"] } },
      };
    },
  });
});
afterAll(() => {
  unsubscribe("http.server.request.start", noteSearch);
  return gateway?.close();
});

const setSearch = (search) => gateway.reload((config) => (config.tools = { web: { search } }));

/** Has the model try every way to the web. A session keeps its thread from one test to the next. */
async function tryWeb(agent) {
  gateway.model.script(
    calls("run", { search_query: [{ q: "herons" }] }, "web"),
    // The gateway refuses both of these before it would connect anywhere.
    calls("web_search", { query: 1 }, "openclaw"),
    calls("web_fetch", { url: gateway.model.url }, "openclaw"),
    says("Done"),
  );
  expect((await gateway.chat(`agent:${agent}:main`, "Search")).text).toBe("Done");
  const { body, toolOutputs } = gateway.model.requests.at(-1);
  const [searched, fetched] = toolOutputs.slice(-2);
  return {
    codex:
      (await searches.pop())?.settings ?? body.tools?.find(({ type }) => type === "web_search"),
    gatewaySearch: searched.includes("Invalid arguments"),
    fetchIsLimited: fetched.includes("not in allowlist"),
  };
}

const NO_SEARCH = { codex: undefined, gatewaySearch: false, fetchIsLimited: false };
const STYLES = ["code", "plain"];

describe("by default", () => {
  test.each(STYLES)(
    "the %s agent has both searches, until its session turns them off",
    async (agent) => {
      expect(await tryWeb(agent)).toEqual({
        codex: expect.objectContaining({ external_web_access: false }),
        gatewaySearch: true,
        fetchIsLimited: false,
      });
      const key = `agent:${agent}:main`;
      await gateway.rpc("sessions.patch", { key, toolOverrides: { webSearch: false } });
      expect(await tryWeb(agent)).toEqual(NO_SEARCH);
      await gateway.rpc("sessions.patch", { key, toolOverrides: null });
    },
  );
});

describe("with an allow list", () => {
  const userLocation = {
    country: "NL",
    region: "Utrecht",
    city: "Zeist",
    timezone: "Europe/Amsterdam",
  };
  beforeAll(() =>
    setSearch({ openaiCodex: { ...ALLOW_LIST, mode: "live", contextSize: "high", userLocation } }),
  );

  test.each(STYLES)(
    "the %s agent's search has every setting, and no tool gets round the list",
    async (agent) => {
      expect(await tryWeb(agent)).toMatchObject({
        codex: {
          external_web_access: true,
          filters: { allowed_domains: ["example.com"] },
          search_context_size: "high",
          user_location: userLocation,
        },
        gatewaySearch: false,
        fetchIsLimited: true,
      });
    },
  );

  test("a turn without Codex's search gets no other in its place", async () => {
    expect(await tryWeb("restricted")).toEqual({ ...NO_SEARCH, fetchIsLimited: true });
  });
});

test.each([
  ["a chosen provider", { provider: "test-search", openaiCodex: ALLOW_LIST }, true],
  ["Codex's search turned off", { openaiCodex: { enabled: false } }, true],
  ["all search turned off", { enabled: false, openaiCodex: { mode: "live" } }, false],
])("with %s, Codex does not search", async (_, search, gatewaySearch) => {
  await setSearch(search);
  for (const agent of STYLES) expect(await tryWeb(agent)).toEqual({ ...NO_SEARCH, gatewaySearch });
});
