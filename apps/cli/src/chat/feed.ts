import type { TurnEvent } from "@codex-harness/client";
import { TABLE_INDENT, wrap } from "../layout.ts";
import { narrator, newsOf, outputLines } from "../progress.ts";
import type { Note } from "../terminal.ts";
import type { Screen } from "./screen.ts";
import { markdownRows, StreamedMarkdown } from "./streamed-markdown.ts";

const LIVE_OUTPUT = { characters: 2000, rows: 4 };

/** The conversation on the screen: what is final is printed, and what still changes is `live`. */
export class Feed {
  readonly #screen: Screen;
  readonly #cwd: string;
  readonly #progressOf: (event: TurnEvent) => Note[];
  readonly #message: StreamedMarkdown = new StreamedMarkdown();
  #streaming: string | undefined;
  #output: { id: string; text: string } | undefined;

  constructor(screen: Screen, cwd: string) {
    this.#screen = screen;
    this.#cwd = cwd;
    this.#progressOf = narrator(cwd);
  }

  show(...notes: Note[]): void {
    this.#screen.print(notes.flatMap((note) => wrap(note, this.#columns)));
  }

  showUser(text: string): void {
    this.endMessage();
    this.show({ text: `\n› ${text.replaceAll("\n", "\n  ")}\n`, style: "bold" });
  }

  showReport(text: string): void {
    this.#screen.print(wrap({ text }, this.#columns, TABLE_INDENT));
  }

  showMarkdown(text: string): void {
    this.#screen.print([...markdownRows(text, this.#columns), ""]);
  }

  see(event: TurnEvent): void {
    if (event.type === "text") {
      if (event.itemId !== this.#streaming) this.endMessage();
      this.#streaming = event.itemId;
      this.#message.append(event.delta);
    } else if (event.type === "message" || (event.type === "waiting" && event.on === "retry")) {
      this.endMessage();
    } else if (event.type === "tool" && event.phase === "output") {
      const earlier = this.#output?.id === event.id ? this.#output.text : "";
      this.#output = { id: event.id, text: (earlier + event.delta).slice(-LIVE_OUTPUT.characters) };
    } else if (event.type === "tool" && event.phase === "end" && event.id === this.#output?.id) {
      // A command that was stopped has no output but what we saw of it.
      event = { ...event, output: event.output || this.#output.text };
      this.#output = undefined;
    }
    this.show(...this.#progressOf(event), ...newsOf(event, this.#cwd));
  }

  endMessage(): void {
    if (this.#streaming) this.#screen.print([...this.#message.takeAll(this.#columns), ""]);
    this.#streaming = undefined;
  }

  /** Called once a frame, so a flood of deltas is parsed no more often than that. */
  live(): string[] {
    const columns = this.#columns;
    const finished = this.#message.takeFinished(columns);
    if (finished.length > 0) this.#screen.print(finished);
    const output = outputLines(this.#output?.text ?? "")
      .flatMap((line) => wrap({ text: `  ${line}`, style: "dim" }, columns))
      .slice(-LIVE_OUTPUT.rows);
    return [...output, ...this.#message.preview(columns)];
  }

  get #columns(): number {
    return this.#screen.terminal.columns;
  }
}
