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

/** A prompt waits until the editor has been empty this long, so that no letter of a message answers it. */
const TYPING_PAUSE_MS = 1000;
const PROMPT_IS_DUE =
  "A question is waiting. Send your message, or clear it with Ctrl-U, to see it.";

/** The live part of the screen: the reply so far, waiting messages, the status, and the editor or a prompt. */
export class View implements Component {
  readonly screen: Screen = new Screen();
  readonly editor: MessageEditor;
  readonly feed: Feed;
  readonly status: StatusLine;
  /** Messages that have not reached the model yet. */
  readonly waiting: string[] = [];
  #prompt: (Pick<Component, "render"> & { input: Input }) | undefined;
  #promptIsDue: boolean = false;
  #lastEdit: number = 0;

  constructor(session: string, cwd: string) {
    this.feed = new Feed(this.screen, cwd);
    this.status = new StatusLine(session);
    this.editor = new MessageEditor(this.screen, cwd);
    this.editor.onChange = () => (this.#lastEdit = Date.now());
    this.screen.addChild(this);
    this.screen.setFocus(this.editor);
  }

  /** What is in the field that has the keys. */
  get typed(): string {
    return this.#prompt?.input.getValue() ?? this.editor.getText();
  }

  /** Puts text that went nowhere back into the editor, ahead of what is there. */
  giveBack(texts: string[]): void {
    if (texts.some(Boolean))
      this.editor.setText([...texts, this.editor.getExpandedText()].join("\n").trim());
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
    const due =
      this.#promptIsDue && this.typed
        ? wrap({ text: PROMPT_IS_DUE, style: "yellow" }, columns)
        : [];
    return [...live, ...gap, ...waiting, ...due, divider, ...this.editor.render(columns)];
  }

  invalidate(): void {}

  /** Puts a prompt in the editor's place, once no message is being written there. */
  async readLine({ rows, label, secret }: Prompt, signal: AbortSignal): Promise<string> {
    const { screen, editor } = this;
    this.#promptIsDue = true;
    while (!signal.aborted && (editor.getText() || Date.now() - this.#lastEdit < TYPING_PAUSE_MS))
      await sleep(100);
    this.#promptIsDue = false;
    if (signal.aborted) return "";
    screen.print(rows(screen.terminal));
    const held = screen.hold();
    const input = new Input({ prompt: label });
    const masked = (): string => label + "•".repeat(input.getValue().length);
    this.#prompt = {
      input,
      render: (columns) => (secret ? [masked() + CURSOR_MARKER] : input.render(columns)),
    };
    screen.setFocus(input);

    const { promise, resolve } = Promise.withResolvers<string | undefined>();
    input.onSubmit = resolve;
    using _ = addAbortListener(signal, () => resolve(undefined));
    const answer = await promise;
    this.#prompt = undefined;
    screen.setFocus(editor);
    if (answer === undefined && !secret) this.giveBack([input.getValue()]);
    const text =
      answer === undefined ? "The question was withdrawn." : secret ? masked() : label + answer;
    held.release(wrap({ text: `${text}\n`, style: "dim" }, screen.terminal.columns));
    return answer ?? "";
  }
}
