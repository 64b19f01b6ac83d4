// Codex lists no history that was injected into a thread, as into a branch or a session that moved.
// Only the thread's file has it.
import { createReadStream } from "node:fs";
import type { Codex } from "@codex-harness/client";
import { withoutCitations } from "@codex-harness/client/internal";
import type { Thread } from "@codex-harness/protocol";
import type { Message } from "./messages.ts";
import { type ReadOptions, sourceOf } from "./summary.ts";

interface RolloutRecord {
  type: string;
  payload: { type?: string; role?: string; content?: { text?: string }[] };
}

const TURN_ID = "inherited";

/** What a thread was given before its first turn, oldest first. Nothing, if its file is out of reach. */
export async function inheritedMessages(
  codex: Codex,
  thread: Thread,
  { usersWords = String, signal }: ReadOptions,
): Promise<Message[]> {
  // What a sub-agent inherits is its parent's to show.
  if (!thread.path || sourceOf(thread) === "subAgent") return [];
  const records = await Array.fromAsync(injectedRecords(thread.path, signal)).catch(() => []);
  signal?.throwIfAborted();
  const time = thread.createdAt * 1000;
  return records.flatMap(({ payload: { role, content = [] } }, index) => {
    if (role !== "user" && role !== "assistant") return [];
    const said = content.map((part) => part.text ?? "[attachment, left out]").join("\n");
    const text = codex.mask(role === "user" ? usersWords(said) : withoutCitations(said));
    return text.trim()
      ? { id: `${TURN_ID}:${role}:${index}`, turnId: TURN_ID, role, text, time }
      : [];
  });
}

/** Before its first `turn_context`, Codex writes its own instructions, some of them as the user's. */
async function* injectedRecords(path: string, signal?: AbortSignal): AsyncGenerator<RolloutRecord> {
  let isPastInstructions = false;
  let unfinished = "";
  for await (const chunk of createReadStream(path, { encoding: "utf8", signal })) {
    // Not `node:readline`, which also breaks at the U+2028 that Codex writes raw inside JSON.
    const lines = (chunk as string).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const record: RolloutRecord = JSON.parse(line);
      if (record.payload.type === "task_started") return;
      if (record.type === "turn_context") isPastInstructions = true;
      else if (isPastInstructions && record.payload.type === "message") yield record;
    }
  }
}
