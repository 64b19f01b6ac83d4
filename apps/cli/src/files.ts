import { constants, createReadStream, fstatSync, openSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { Socket } from "node:net";
import type { Readable } from "node:stream";
import { CodexError, type InputPart } from "@codex-harness/client";
import { getStreamAsBuffer, MaxBufferError } from "get-stream";
import { decodeText, LARGEST_TEXT_BYTES, MEBIBYTE, tooLarge } from "./text.ts";

const REASONS: Record<string, string> = {
  ENOENT: "it does not exist",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
/** For an image or a bundled plugin. */
export const LARGEST_FILE_BYTES: number = 128 * MEBIBYTE;

/** Reads a file that the user named. `role` says what it was meant to be. */
export async function readNamedFile(
  path: string,
  role: string,
  maxBuffer: number = LARGEST_FILE_BYTES,
): Promise<Buffer> {
  try {
    return await getStreamAsBuffer(streamOf(path), { maxBuffer });
  } catch (cause) {
    if (cause instanceof MaxBufferError) throw tooLarge(`The ${role} ${path}`, maxBuffer);
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new CodexError(
      "invalid",
      `Cannot read the ${role} ${path}: ${REASONS[code] ?? message}. Check the path.`,
      { cause },
    );
  }
}

/** A thread that is blocked on a silent pipe would keep the process from exiting, so pipes are polled. */
function streamOf(path: string): Readable {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  // `stdinHasData` says why a possible pipe needs `bigint`.
  return fstatSync(fd, { bigint: true }).isFIFO()
    ? new Socket({ fd, readable: true, writable: false })
    : createReadStream(path, { fd });
}

/** Replaces a file that the user named. It holds conversation, so a new one is its owner's alone. */
export async function writeNamedFile(path: string, role: string, text: string): Promise<void> {
  try {
    await writeFile(path, text, { mode: 0o600 });
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const reason = code === "ENOENT" ? "its folder does not exist" : (REASONS[code] ?? message);
    throw new CodexError(
      "invalid",
      `Cannot write the ${role} ${path}: ${reason}. Check the path.`,
      { cause },
    );
  }
}

/** Checked here because Codex silently puts a placeholder in place of an image that it cannot read. */
export async function readImage(path: string): Promise<InputPart> {
  const bytes = await readNamedFile(path, "image");
  const { fileTypeFromBuffer } = await import("file-type");
  const mimeType = (await fileTypeFromBuffer(bytes))?.mime ?? "";
  if (!IMAGE_TYPES.includes(mimeType)) {
    throw new CodexError(
      "invalid",
      `${path} is not a PNG, JPEG, GIF or WebP image. Convert it to one.`,
    );
  }
  return { type: "image", data: bytes.toString("base64"), mimeType };
}

export async function readText(path: string, role: string): Promise<string> {
  return decodeText(await readNamedFile(path, role, LARGEST_TEXT_BYTES), path);
}
