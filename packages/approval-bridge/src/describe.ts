import type { FileEdit } from "@codex-harness/client";
import { diffLines } from "@codex-harness/client/internal";
import type { Approval } from "./approval.ts";

/**
 * An approval in plain text, whole. What will happen comes before the reason, which is the model's
 * own claim. Hidden characters are shown as escapes, so that none can disguise a command.
 */
export function describeApproval(approval: Approval): { title: string; body: string } {
  const [title, ...parts] = partsOf(approval);
  const reason = approval.reason && `Reason given: ${approval.reason.replace(/\s+/g, " ")}`;
  return {
    title: visible(title).replace(/\s+/g, " "),
    body: visible([...parts, reason].filter(Boolean).join("\n")),
  };
}

function partsOf(approval: Approval): [string, ...(string | undefined)[]] {
  switch (approval.kind) {
    case "command":
      return [
        "Run this command? It may run outside the sandbox.",
        shell(approval.command),
        folder(approval.cwd),
        approval.access && `With access: ${JSON.stringify(approval.access)}`,
      ];
    case "input":
      return ["Type into a terminal outside the sandbox?", shell(approval.command)];
    case "patch":
      return [
        "Apply this patch?",
        ...approval.edits.map(diffOf),
        approval.grantRoot && `And allow writes under: ${approval.grantRoot}`,
      ];
    case "permissions":
      return ["Grant more access?", JSON.stringify(approval.access), folder(approval.cwd)];
    case "mcp":
      return [
        `Call ${approval.tool} on the MCP server ${approval.server}?`,
        JSON.stringify(approval.input ?? {}),
      ];
    case "policy": {
      const { command } = approval.input as { command?: unknown };
      const isShell = approval.toolName === "exec" && typeof command === "string";
      const isPatch = approval.toolName === "apply_patch" && typeof command === "string";
      return [
        approval.title,
        isShell
          ? shell(command)
          : isPatch
            ? command
            : `${approval.toolName} ${JSON.stringify(approval.input)}`,
        folder(approval.cwd),
      ];
    }
  }
}

// Every line is marked, so that none of a command's own can pass for one of ours.
function shell(command: string): string {
  return `$ ${command.replaceAll("\n", "\n> ")}`;
}

function folder(cwd: string): string {
  return `In: ${cwd.replaceAll("\n", "\\n")}`;
}

function diffOf(edit: FileEdit): string {
  const { path, change, movedTo } = edit;
  return [
    `${change} ${JSON.stringify(path)}${movedTo ? ` -> ${JSON.stringify(movedTo)}` : ""}`,
    ...diffLines(edit),
  ].join("\n");
}

function visible(text: string): string {
  // To a shell a no-break space is a letter, so a `#` after one only looks like a comment.
  return text.replace(
    /(?![\n\t ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu,
    (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`,
  );
}
