import { CodexError, messageOf } from "@codex-harness/client";
import type { AnyNode, MemberNode } from "@humanwhocodes/momoa";
import { readText } from "./files.ts";

/** A path at the start of a string or as an option's value, whose first backslash is an escape. */
const WINDOWS_PATH = /(?:^["']|=(?:\\?["'])?|-\w+ )((?:[A-Za-z]:|\.\.?|~|%\w+%)\\[fnrtvux0]\w*)/;

/** Reads JSON as people write it, with comments and trailing commas. With no value in it, a file is `undefined`. */
export async function readJson5(path: string, role: string): Promise<unknown> {
  const text = await readText(path, role);
  const { evaluate, parse, tokenize, traverse } = await import("@humanwhocodes/momoa");
  let document: ReturnType<typeof parse>;
  try {
    if (tokenize(text, { mode: "json5" }).every(({ type }) => type.endsWith("Comment")))
      return undefined;
    document = parse(text, { mode: "json5" });
  } catch (cause) {
    const message = `${path} is not valid JSON5: ${messageOf(cause)}. Fix the file there.`;
    throw new CodexError("invalid", message, { cause });
  }
  traverse(document, {
    enter(node) {
      const problem = misreadingOf(
        node as AnyNode,
        text.slice(node.loc.start.offset, node.loc.end.offset),
      );
      if (problem) throw new CodexError("invalid", `${path}:${node.loc.start.line}: ${problem}`);
    },
  });
  return evaluate(document);
}

/** How JSON5 would read this node as something that its writer cannot have meant. */
function misreadingOf(node: AnyNode, written: string): string | undefined {
  switch (node.type) {
    case "Object":
      return repeatedKey(node.members);
    case "String":
      return lostBackslash(written);
    case "NaN":
    case "Infinity":
      return `JSON has no ${written}. Write a number, or leave the key out.`;
    default:
      return undefined;
  }
}

function repeatedKey(members: MemberNode[]): string | undefined {
  const lines = new Map<string, number>();
  for (const { name, loc } of members) {
    const key = name.type === "String" ? name.value : name.name;
    if (lines.has(key))
      return `The key "${key}" is there twice, on lines ${lines.get(key)} and ${loc.start.line}, and only the last would count. Merge the two.`;
    lines.set(key, loc.start.line);
  }
  return undefined;
}

// JSON5 drops a backslash that means nothing, so the pattern "sk-\d+" would quietly match no key.
function lostBackslash(written: string): string | undefined {
  const lone = written.match(/\\[^]/g)?.find((escape) => !/^\\[\\"'/fnrtvux0\r\n]/.test(escape));
  if (lone) return `JSON5 would lose the backslash in ${lone}. Write \\${lone} to keep it.`;
  const path = WINDOWS_PATH.exec(written)?.[1];
  return (
    path &&
    `JSON5 would read the backslash in ${path} as an escape. Write each backslash of a path twice, or use /.`
  );
}
