import { addAbortListener } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Component,
  CURSOR_MARKER,
  Input,
  truncateToWidth,
  visibleWidth,
} from "@earendil-works/pi-tui";
import { wrap } from "../layout.ts";
import type { Prompt } from "../person.ts";
import { paint } from "../terminal.ts";
import { Feed } from "./feed.ts";
import { MessageEditor } from "./message-editor.ts";
import { Screen } from "./screen.ts";
import { StatusLine } from "./status-line.ts";

/** A prompt waits for this pause in a half-typed message, whose next letters must not answer it. */
const TYPING_PAUSE_MS = 1000;

/** The live part of the screen: the reply so far, waiting messages, the status, and the editor or a prompt. */
export class View implements Component {
  readonly screen: Screen = new Screen();
  readonly editor: MessageEditor;
  readonly feed: Feed;
  readonly status: StatusLine;
  /** Messages that have not reached the model yet. */
  readonly waiting: string[] = [];
  #prompt: Pick<Component, "render"> | undefined;
  #lastEdit: number = 0;

  constructor(session: string, cwd: string) {
    this.feed = new Feed(this.screen, cwd);
    this.status = new StatusLine(session);
    this.editor = new MessageEditor(this.screen, cwd);
    this.editor.onChange = () => (this.#lastEdit = Date.now());
    this.screen.addChild(this);
    this.screen.setFocus(this.editor);
  }

  render(columns: number): string[] {
    if (this.#prompt) return [...this.#prompt.render(columns), "", this.status.render(columns)];
    const waiting = this.waiting.map((text) =>
      truncateToWidth(
        paint(`Queued: ${text.slice(0, 200).replace(/\s+/g, " ")}`, "dim"),
        columns,
        "…",
      ),
    );
    const live = this.feed.live();
    // What is printed may already end in the blank row that a message starts with.
    if (this.screen.endsBlank && live[0] === "") live.shift();
    const gap = live.length > 0 || !this.screen.endsBlank ? [""] : [];
    const status = ` ${this.status.render(columns - 4)} `;
    const rule = (length: number): string => paint("─".repeat(Math.max(0, length)), "dim");
    const divider = rule(1) + status + rule(columns - 1 - visibleWidth(status));
    return [...live, ...gap, ...waiting, divider, ...this.editor.render(columns)];
  }

  invalidate(): void {}

  /** Puts a prompt in the editor's place. A half-typed message is still there afterwards. */
  async readLine({ rows, label, secret }: Prompt, signal: AbortSignal): Promise<string> {
    const { screen, editor } = this;
    while (editor.getText() && Date.now() - this.#lastEdit < TYPING_PAUSE_MS) await sleep(100);
    if (signal.aborted) return "";
    screen.print(rows(screen.terminal));
    const held = screen.hold();
    const input = new Input({ prompt: label });
    const masked = (): string => label + "•".repeat(input.getValue().length);
    this.#prompt = secret ? { render: () => [masked() + CURSOR_MARKER] } : input;
    screen.setFocus(input);

    const { promise, resolve } = Promise.withResolvers<string | undefined>();
    input.onSubmit = resolve;
    using _ = addAbortListener(signal, () => resolve(undefined));
    const answer = await promise;
    this.#prompt = undefined;
    screen.setFocus(editor);
    const text =
      answer === undefined ? "The question was withdrawn." : secret ? masked() : label + answer;
    held.release(wrap({ text: `${text}\n`, style: "dim" }, screen.terminal.columns));
    return answer ?? "";
  }
}
