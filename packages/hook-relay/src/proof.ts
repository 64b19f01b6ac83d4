// Codex skips an untrusted hook without a word, and ignores a resume's config while another client
// has the thread open. So nothing is assumed: Codex must list our hooks, and then reach us.
import { randomUUID } from "node:crypto";
import { type Codex, CodexError, isLost, messageOf } from "@codex-harness/client";
import { isAtLeast, PINNED_CODEX_VERSION } from "@codex-harness/protocol";
import type { Receiver } from "./dispatch.ts";
import type { HookName } from "./hooks.ts";
import { type McpService, wellFormedJson } from "./server.ts";
import { type Endpoint, HOOK_TOOL, hookKey } from "./thread-config.ts";

/** Before this, Codex runs the tool when a hook cannot be reached. */
const FIRST_TO_FAIL_CLOSED = "0.177.3";

export function requireFailClosed({ version }: Codex): void {
  if (isAtLeast(version, FIRST_TO_FAIL_CLOSED)) return;
  throw new CodexError(
    "policy",
    `Codex ${version} runs a tool even if its policy hook fails, so a policy needs ${FIRST_TO_FAIL_CLOSED} or later. Install @openai/codex@${PINNED_CODEX_VERSION}, or remove the policy.`,
  );
}

/** A result can be checked only once its command's output is held back, which takes a POSIX shell. */
export function requirePosixShell({ platformFamily }: Codex): void {
  if (platformFamily !== "windows") return;
  throw new CodexError(
    "policy",
    "Results cannot be checked or redacted on Windows, because that needs a POSIX shell. Run Codex in WSL, or remove the redaction.",
  );
}

export function unreachable({ url }: Endpoint, cause: unknown): CodexError {
  const cure = `If Codex runs on another machine, give the relay a "url" that it can reach, and a "listen" address (the nativeHookRelay settings).`;
  return new CodexError(
    "policy",
    `Codex cannot reach the policy hooks at ${new URL(url).origin}. ${cure} Codex said: ${messageOf(cause)}`,
    { cause },
  );
}

/** Our server's name is random, so only a managed list of allowed servers can have turned it off. */
async function isDisabled(codex: Codex, threadId: string, { server }: Endpoint): Promise<boolean> {
  const listing = codex.list("mcpServerStatus/list", { threadId, detail: "toolsAndAuthOnly" });
  const servers = await Array.fromAsync(listing).catch(() => []);
  return servers.some(({ name, runtimeStatus }) => name === server && runtimeStatus === "disabled");
}

export class Proof {
  readonly #secret: string = randomUUID();

  /** Serves `receiver`, and answers the test call too. */
  around(receiver: Receiver): McpService {
    return {
      // Hooks can call a tool that is not listed. The model can neither see nor call it.
      tools: [],
      call: async (payload, { threadId, signal }) => {
        const reply = payload.ping
          ? { pong: this.#secret }
          : await receiver(payload, threadId, signal);
        return { content: [{ type: "text", text: wellFormedJson(reply) }] };
      },
    };
  }

  async check(
    codex: Codex,
    threadId: string,
    hooks: HookName[],
    endpoint: Endpoint,
  ): Promise<void> {
    const { data } = await codex.request("hooks/list", { threadId });
    const listed = data.flatMap((entry) => entry.hooks);
    for (const hook of hooks) {
      const ours = listed.find(
        (each) =>
          each.key === hookKey(hook, codex.platformFamily) &&
          each.handlerType === "mcpTool" &&
          each.server === endpoint.server,
      );
      if (ours?.enabled && ours.trustStatus === "trusted") continue;
      const state = !ours
        ? "is not installed"
        : ours.enabled
          ? `is not trusted (${ours.trustStatus})`
          : "is disabled";
      const cause = ours
        ? undefined
        : new CodexError("busy", "Another client may have the thread.");
      const cure =
        "Close the thread in any other client, and check that no managed Codex config forbids hooks.";
      throw new CodexError("policy", `The policy's ${hook} hook ${state} in Codex. ${cure}`, {
        cause,
      });
    }
    const ping = { threadId, server: endpoint.server, tool: HOOK_TOOL, arguments: { ping: true } };
    const answer = await codex
      .request("mcpServer/tool/call", ping)
      .catch(async (error: unknown) => {
        if (isLost(error)) throw error;
        if (!(await isDisabled(codex, threadId, endpoint))) throw unreachable(endpoint, error);
        throw new CodexError(
          "policy",
          "Codex's managed requirements allow only the MCP servers that they list, and the policy's hooks need one of ours. Ask the administrator to lift that requirement, or run without the policy.",
          { cause: error },
        );
      });
    const [reply] = answer.content as ({ text?: unknown } | null)[];
    if (reply?.text !== wellFormedJson({ pong: this.#secret }))
      throw unreachable(endpoint, "something else answered there.");
  }
}
