import { CodexError, messageOf } from "@codex-harness/client";
import { readText } from "./files.ts";

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'/g;

/** Reads JSON as people write it, with comments and trailing commas. An empty file is `undefined`. */
export async function readJson5(path: string, role: string): Promise<unknown> {
  const text = await readText(path, role);
  requireRealEscapes(text, path);
  const { default: JSON5 } = await import("json5");
  try {
    return text.trim() ? JSON5.parse(text) : undefined;
  } catch (cause) {
    throw new CodexError(
      "invalid",
      `${path} is not valid ${messageOf(cause)}. Fix the file there.`,
      { cause },
    );
  }
}

// JSON5 drops a backslash that means nothing, so the pattern "sk-\d+" would quietly match no key.
function requireRealEscapes(text: string, path: string): void {
  for (const { 0: token, index } of text.matchAll(COMMENT_OR_STRING)) {
    const lone =
      !token.startsWith("/") &&
      token.match(/\\[^]/g)?.find((escape) => !/^\\[\\"'/fnrtvux0\r\n]/.test(escape));
    if (!lone) continue;
    const line = text.slice(0, index).split("\n").length;
    throw new CodexError(
      "invalid",
      `${path}:${line}: JSON5 would lose the backslash in ${lone}. Write \\${lone} to keep it.`,
    );
  }
}
