// The gateway masks whatever looks like a token in its history, and OpenAI's ciphertext does. So a
// compaction's encrypted summary is a file in the gateway's media store, which the history names.
import { readMediaBuffer, saveMediaBuffer } from "openclaw/plugin-sdk/media-store";

const FOLDER = "codex-harness-summaries";

/** Resolves with the file's name. */
export async function saveSummary(encrypted: string): Promise<string> {
  const { id } = await saveMediaBuffer(Buffer.from(encrypted), "text/plain", FOLDER);
  return id;
}

/** Nothing if the gateway has swept the file away. The harness then asks Codex for its own copy. */
export function loadSummary(file: string): Promise<string | undefined> {
  return readMediaBuffer(file, FOLDER).then(
    ({ buffer }) => buffer.toString(),
    () => undefined,
  );
}
