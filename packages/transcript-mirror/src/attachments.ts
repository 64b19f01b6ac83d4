import { hash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import type { TurnEvent } from "@codex-harness/client";
import type { Attachment, TranscriptRecord } from "./records.ts";

type MediaPart = NonNullable<Extract<TurnEvent, { type: "input" }>["media"]>[number];

/** A larger file would not fit in the message that gives it to a new thread. */
const LARGEST_FILE_BYTES = 30 * 1024 * 1024;

/** The parts of a message that hold their own content. A file id, a skill or a mention does not. */
export function attachmentsOf(media: readonly MediaPart[] = []): Attachment[] {
  return media.flatMap((part) => ("url" in part ? { type: part.type, url: part.url } : []));
}

/** How many attachments came with a message, or images with a result. */
export function mediaCount({ attachments, tool }: TranscriptRecord): number {
  return attachments ?? tool?.images ?? 0;
}

/** Names an attachment by its content. */
export function digestOf({ url }: Attachment): string {
  return hash("sha256", url.slice(url.indexOf(",") + 1), "base64url");
}

/** Reads the files that a message names into it, since they may have changed or gone when it is next needed. */
export function withLocalFiles(
  { remote }: { remote: boolean },
  event: TurnEvent,
): TurnEvent | Promise<TurnEvent> {
  // A remote server's paths mean nothing on this machine.
  if (event.type !== "input" || !event.media || remote) return event;
  const parts = event.media.map((part) => readInto(part).catch(() => part));
  return Promise.all(parts).then((media) => ({ ...event, media }));
}

async function readInto(part: MediaPart): Promise<MediaPart> {
  if (part.type !== "localImage" && part.type !== "localAudio") return part;
  const file = await stat(part.path);
  if (!file.isFile() || file.size > LARGEST_FILE_BYTES) return part;
  const type = part.type === "localImage" ? "image" : "audio";
  // Codex tells an image's format from its bytes, and a sound's from this.
  const format = extname(part.path).slice(1).toLowerCase() || "unknown";
  const url = `data:${type}/${format};base64,${await readFile(part.path, "base64")}`;
  return { type, url } as MediaPart;
}
