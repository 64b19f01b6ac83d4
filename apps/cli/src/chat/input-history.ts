import { appendFileSync, readFileSync, writeFileSync } from "node:fs";

/** As many as the editor recalls. */
const KEPT = 100;

/** What was typed in any chat, as a JSON string a line. Losing it is never worth an error. */
export class InputHistory {
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  /** Oldest first. */
  read(): string[] {
    const lines =
      quietly(() => readFileSync(this.#path, "utf8"))
        ?.split("\n")
        .filter(Boolean) ?? [];
    const recent = lines.slice(-KEPT);
    if (lines.length > 2 * KEPT) quietly(() => writeFileSync(this.#path, `${recent.join("\n")}\n`));
    return recent.flatMap((line) => quietly(() => String(JSON.parse(line))) ?? []);
  }

  add(text: string): void {
    quietly(() => appendFileSync(this.#path, `${JSON.stringify(text)}\n`, { mode: 0o600 }));
  }
}

function quietly<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
