// Paired nodes. One that runs this plugin with supervision on offers its list of threads, and no more.
import {
  HOST_TIMEOUT_MS,
  parseThreadPage,
  parseThreadQuery,
  type ThreadPage,
  type ThreadQuery,
} from "@codex-harness/supervision";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { sharedHarness } from "../shared-harness.ts";
import { isOwner, OWNER_ONLY } from "./owner.ts";

export const LIST_COMMAND = "codex-harness.threads.list";

export function registerNodeCommand(api: OpenClawPluginApi): void {
  api.registerNodeHostCommand({
    command: LIST_COMMAND,
    cap: "codex-threads",
    async handle(json) {
      const query = parseThreadQuery(JSON.parse(json ?? "{}"));
      const signal = AbortSignal.timeout(HOST_TIMEOUT_MS);
      return JSON.stringify(await sharedHarness(api).supervision.list(query, { signal }));
    },
  });
  api.registerNodeInvokePolicy({
    commands: [LIST_COMMAND],
    defaultPlatforms: ["linux", "macos", "windows"],
    // Any operator who may write can call a node directly, past the catalogue.
    handle: (call) =>
      isOwner(call.client?.scopes) ? call.invokeNode() : { ok: false, message: OWNER_ONLY },
  });
}

export async function listOnNode(
  api: OpenClawPluginApi,
  nodeId: string,
  query: ThreadQuery,
  signal: AbortSignal,
): Promise<ThreadPage> {
  const answer = await api.runtime.nodes.invoke({
    nodeId,
    command: LIST_COMMAND,
    params: query,
    timeoutMs: HOST_TIMEOUT_MS,
    signal,
  });
  return parseThreadPage((answer as { payload?: unknown }).payload);
}
