// The gateway keeps what a user attaches in its media store, and the message only names the files.
import type { Attachment } from "@codex-harness/transcript-mirror";
import type { AgentMessage } from "openclaw/plugin-sdk/agent-harness-runtime";
import type { Attempt } from "./sdk.ts";

export type AttachedFile = NonNullable<Attempt["media"]>[number];

interface GatewayMetadata {
  media?: AttachedFile[];
  mediaImageLayout?: { suppressedFactIndexes?: number[] };
}

/** A message's files: the images that the model was shown, and the others, which it was told of. */
export function filesOf(message: AgentMessage): { shown: AttachedFile[]; named: AttachedFile[] } {
  const { __openclaw: metadata } = message as { __openclaw?: GatewayMetadata };
  const files = metadata?.media ?? [];
  // The gateway suppresses an image when another model has described it in words.
  const suppressed = metadata?.mediaImageLayout?.suppressedFactIndexes ?? [];
  const shown = files.filter(
    (file, index) => isImage(file) && !file.hydrationSuppressed && !suppressed.includes(index),
  );
  return { shown, named: files.filter((file) => !shown.includes(file)) };
}

/** Tells the model where a file is, so that it can read it again. */
export function describeFile({ fileName, contentType, path, url }: AttachedFile): string {
  const facts = [fileName && JSON.stringify(fileName), contentType, path ?? url];
  return `[Attached file: ${facts.filter(Boolean).join(", ")}]`;
}

export function attachmentOf({ mimeType, data }: { mimeType: string; data: string }): Attachment {
  return { type: "image", url: `data:${mimeType};base64,${data}` };
}

/** The images among `media` as parts of a gateway's message, which has no part for a sound. */
export function imagePartsOf(
  media: readonly Attachment[] = [],
): { type: "image"; mimeType: string; data: string }[] {
  return media.flatMap(({ type, url }) => {
    const [, mimeType, data] = /^data:([^;,]+);base64,(.*)$/s.exec(url) ?? [];
    return type === "image" && mimeType && data ? { type, mimeType, data } : [];
  });
}

function isImage({ kind, contentType }: AttachedFile): boolean {
  if (kind && kind !== "unknown") return kind === "image" || kind === "sticker";
  return contentType?.startsWith("image/") ?? false;
}
