import { readFile, writeFile } from "node:fs/promises";
import { CodexError, type InputPart } from "@codex-harness/client";

const REASONS: Record<string, string> = {
  ENOENT: "it does not exist",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** Reads a file that the user named. `role` says what it was meant to be. */
export async function readNamedFile(path: string, role: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new CodexError(
      "invalid",
      `Cannot read the ${role} ${path}: ${REASONS[code] ?? message}. Check the path.`,
      { cause },
    );
  }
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
  return decodeText(await readNamedFile(path, role), path);
}

/** Bytes as text, less any byte order mark. Other encodings are refused, never guessed. */
export function decodeText(bytes: Uint8Array, source: string): string {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    // Where line ends are mixed, as in a diff of a CRLF file, the difference is content.
    return /(?<!\r)\n/.test(text) ? text : text.replaceAll("\r\n", "\n");
  } catch (cause) {
    throw new CodexError("invalid", `${source} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}
