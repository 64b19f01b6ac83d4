// Codex ignores a resume's config while another client is subscribed, and does not say so. Where no
// hook is there to be proved, the config carries a mark that Codex can be asked for.
import { hash } from "node:crypto";
import { type Codex, CodexError, type Thread } from "@codex-harness/client";

/** Starts or resumes a thread, with `config` added to its own. */
export type OpenThread = (config: Record<string, unknown>) => Promise<Thread>;

/** Opens a thread with `switches` in its config. Unless Codex took them, it is closed and this rejects. */
export async function openWithProof(
  codex: Codex,
  switches: Record<string, unknown>,
  open: OpenThread,
): Promise<Thread> {
  // A disabled MCP server is listed for its thread, and is never started or shown to the model.
  const mark = `limits_${hash("sha256", JSON.stringify(switches)).slice(0, 16)}`;
  const thread = await open({ [`mcp_servers.${mark}`]: { command: "none", enabled: false } });
  async function prove(): Promise<void> {
    const params = { threadId: thread.id, detail: "toolsAndAuthOnly" } as const;
    for await (const { name } of codex.list("mcpServerStatus/list", params))
      if (name === mark) return;
    throw new CodexError(
      "policy",
      `Codex did not take this session's limits on its tools, since another client has thread ${thread.id} open. Close it there, then try again.`,
      { cause: new CodexError("busy", "Another client has the thread.") },
    );
  }
  await prove().catch(async (error: unknown) => {
    await thread.close();
    throw error;
  });
  thread.afterReload(prove);
  return thread;
}

/** Whether opening failed because another client has the thread, so that Codex ignored our config. */
export function isIgnoredConfigError(error: unknown): boolean {
  return (
    error instanceof CodexError &&
    error.kind === "policy" &&
    error.cause instanceof CodexError &&
    error.cause.kind === "busy"
  );
}
