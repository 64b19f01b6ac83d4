import type { UserInput } from "@codex-harness/protocol";
import { CodexError } from "../errors.ts";

/** Text, an image, or any other input of Codex's, such as `{ type: "localImage", path }`. */
export type InputPart = string | { type: "image"; data: string; mimeType: string } | UserInput;

export type Input = InputPart | readonly InputPart[];

export function toUserInput(input: Input): UserInput[] {
  const parts = [input]
    .flat()
    .map(toPart)
    .filter((part) => part.type !== "text" || part.text.trim());
  if (parts.length === 0)
    throw new CodexError("invalid", "The input is empty. Give some text or an image.");
  return parts;
}

function toPart(part: InputPart): UserInput {
  if (typeof part === "string") return { type: "text", text: part };
  return "data" in part
    ? { type: "image", url: `data:${part.mimeType};base64,${part.data}` }
    : part;
}
