// Finds the files that a stored message names, for a thread that has not seen it.
import type { Attachment } from "@codex-harness/transcript-mirror";
import { detectAndLoadAgentHarnessPromptImages } from "openclaw/plugin-sdk/agent-harness-runtime";
import { getAgentScopedMediaLocalRoots } from "openclaw/plugin-sdk/media-local-roots";
import { resolveMediaBufferPath } from "openclaw/plugin-sdk/media-store";
import { attachmentOf } from "./message-attachments.ts";
import type { ChatRecord } from "./messages.ts";
import type { Chat } from "./sdk.ts";

/** Loads a message's images under the gateway's limits of place and size. One that is gone is left out. */
export async function loadImages(
  { config = {}, agentId, workspaceDir }: Chat,
  { imageFiles = [] }: ChatRecord,
): Promise<Attachment[]> {
  const { images } = await detectAndLoadAgentHarnessPromptImages({
    // The gateway would also load any image whose path it finds in the prompt.
    prompt: "",
    model: { input: ["image"] },
    media: imageFiles,
    config,
    workspaceDir: workspaceDir ?? "",
    localRoots: getAgentScopedMediaLocalRoots(config, agentId, workspaceDir),
  });
  return images.map(attachmentOf);
}

/** Only the gateway's tools can open a `media://` address, so Codex's shell is given the path. */
export async function withFilePaths(record: ChatRecord): Promise<ChatRecord> {
  let { text } = record;
  for (const { path, url } of record.otherFiles ?? []) {
    const [address, id] = /^media:\/\/inbound\/(.+)$/.exec(path ?? url ?? "") ?? [];
    const found = id && (await resolveMediaBufferPath(id).catch(() => undefined));
    if (address && found) text = text.replaceAll(address, () => found);
  }
  return { ...record, text };
}
