import { type Codex, type Failure, messageOf, toFailure } from "@codex-harness/client";

export function joinKeptText(texts: readonly (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}

/**
 * A section for each turn's `additionalContext`. Codex puts a section's current text back after
 * every compaction, so the model never loses it.
 */
export function alwaysKeep(text: string | readonly string[]): { always_keep: string } {
  return { always_keep: typeof text === "string" ? text : joinKeptText(text) };
}

/** Codex drops injected text in a compaction, so kept text can only be added once it is over. */
export async function addKeptText(
  codex: Codex,
  threadId: string,
  text: string,
): Promise<Failure | undefined> {
  const items = [{ type: "message", role: "developer", content: [{ type: "input_text", text }] }];
  return codex.request("thread/inject_items", { threadId, items }).then(
    () => undefined,
    (error: unknown) => ({
      ...toFailure(error),
      message: `The thread was compacted, but the text to keep was not added: ${messageOf(error)}`,
    }),
  );
}
