import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type SqliteSink, startsTurn } from "@codex-harness/transcript-mirror";

/** As many as the editor recalls. */
const KEPT = 100;

/** What was typed in any chat, as a JSON string a line. Losing it is never worth an error. */
export class InputHistory {
  readonly #path: string;

  constructor(stateFolder: string) {
    this.#path = join(stateFolder, "input-history.jsonl");
  }

  /** Oldest first. */
  read(): string[] {
    const lines = this.#lines();
    const recent = lines.slice(-KEPT);
    if (lines.length > 2 * KEPT) quietly(() => writeFileSync(this.#path, `${recent.join("\n")}\n`));
    return recent.flatMap((line) => quietly(() => String(JSON.parse(line))) ?? []);
  }

  add(text: string): void {
    quietly(() => appendFileSync(this.#path, `${JSON.stringify(text)}\n`, { mode: 0o600 }));
  }

  /** Removes each entry that is one of the messages, or a part of one that several entries were joined into. */
  forget(messages: string[]): void {
    const said = `\n${messages.map((message) => message.trim()).join("\n")}\n`;
    const wasSaid = (line: string): boolean => {
      // A message that starts with a slash is typed with two.
      const typed = String(JSON.parse(line)).trim();
      return [typed, typed.replace(/^\/\//, "/")].some((text) => said.includes(`\n${text}\n`));
    };
    const lines = this.#lines();
    const kept = lines.filter((line) => !quietly(() => wasSaid(line)));
    if (kept.length < lines.length)
      writeFileSync(this.#path, kept.map((line) => `${line}\n`).join(""));
  }

  #lines(): string[] {
    const text = quietly(() => readFileSync(this.#path, "utf8")) ?? "";
    return text.split("\n").filter(Boolean);
  }
}

/** A mirror whose rewinds also take the dropped messages out of the input history. */
export function alsoRewinding(history: InputHistory, sink: SqliteSink): SqliteSink {
  return {
    ...sink,
    rewind(turnId) {
      const messages: string[] = [];
      for (const record of sink.read()) {
        if (record.role === "user" && record.threadId) messages.push(record.text);
        if (!startsTurn(record, turnId)) continue;
        history.forget(messages);
        break;
      }
      return sink.rewind(turnId);
    },
  };
}

function quietly<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
