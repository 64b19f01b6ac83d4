import type { Input } from "@codex-harness/client";

export function textOf(input: Input): string {
  return [input]
    .flat()
    .flatMap((part) => (typeof part === "string" ? part : part.type === "text" ? part.text : []))
    .join("\n");
}

export function imageCount(input: Input): number {
  return [input].flat().filter((part) => typeof part !== "string" && /image/i.test(part.type))
    .length;
}

export function isEmpty(input: Input = []): boolean {
  return (
    !textOf(input).trim() &&
    [input].flat().every((part) => typeof part === "string" || part.type === "text")
  );
}
