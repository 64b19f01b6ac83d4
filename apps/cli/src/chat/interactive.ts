// A chat at a terminal: keys in, turns and commands out.
import { Console } from "node:console";
import {
  type Codex,
  type Input,
  type InputPart,
  messageOf,
  type Turn,
  type TurnEvent,
} from "@codex-harness/client";
import type { Inbox } from "@codex-harness/harness";
import { recentRecords } from "@codex-harness/transcript-mirror";
import { isKeyRelease, matchesKey } from "@earendil-works/pi-tui";
import { stateFolder } from "../config.ts";
import { EXIT } from "../exit.ts";
import { personIn, type Prompt } from "../person.ts";
import { outputLines } from "../progress.ts";
import { onStrayError, stopOnSignals } from "../signals.ts";
import { note } from "../terminal.ts";
import { type Conversation, parseLine } from "./conversation.ts";
import { InputHistory } from "../input-history.ts";
import { FRAME_MS } from "./status-line.ts";
import { View } from "./view.ts";

const KEYS = `Enter sends, and during a turn steers it. Shift-Enter, Ctrl-J or a backslash before Enter starts a new line. Up recalls, and Tab completes a path. Ctrl-C or Esc stops the turn. Ctrl-C twice, or Ctrl-D, leaves.`;
/** Of a session's past, this many records are looked at for its last exchange. */
const RECAP_RECORDS = 200;
/** After these, the last report of the context's size is no longer true. */
const CHANGE_CONTEXT = ["reset", "rewind", "resume", "detach"];

export async function interact(conversation: Conversation, first?: string): Promise<number> {
  const code = await new Chat(conversation).run(first);
  const { session } = conversation.request;
  if (await conversation.harness.binding(session))
    note(`Continue with --session ${session}`, "dim");
  return code;
}

class Chat {
  readonly #conversation: Conversation;
  readonly #view: View;
  readonly #inbox: Inbox;
  readonly #history: InputHistory = new InputHistory(stateFolder());
  readonly #left: PromiseWithResolvers<number> = Promise.withResolvers();
  /** The turn and the commands that are being shown. */
  readonly #work: Set<Promise<void>> = new Set();
  #stopCommands: AbortController = new AbortController();
  #interrupted: boolean = false;
  #remembered: Promise<unknown> = Promise.resolve();

  constructor(conversation: Conversation) {
    const { harness, host, request, cwd } = conversation;
    this.#conversation = conversation;
    const view = (this.#view = new View(request.session, cwd));
    this.#inbox = harness.inbox({ run: (input) => this.#startTurn(input) });
    const readLine = this.#readAnswer.bind(this);
    Object.assign(host, personIn({ readLine, instead: (words) => this.#submit(words) }));
    for (const text of this.#history.read()) view.editor.addToHistory(text);
    view.editor.onSubmit = (text) => this.#submit(text);
    view.screen.addInputListener((key) => ({ consume: this.#handleKey(key) }));
  }

  async run(first: string | undefined): Promise<number> {
    const { screen, feed, status } = this.#view;
    await this.#recap();
    using resources = new DisposableStack();
    stopOnSignals(() => this.#left.resolve(EXIT.interrupted));
    process.stdin.once("end", () => this.#left.resolve(EXIT.interrupted));
    onStrayError(({ message }) => {
      feed.show({ text: message, style: "red" });
      void this.#stop();
    });
    screen.start();
    resources.defer(() => screen.stop());
    resources.use(captureLogs((text) => feed.show({ text, style: "dim" })));
    resources.use(setInterval(() => status.busy && screen.requestRender(), FRAME_MS));
    void this.#warmUp();
    if (first?.trim()) this.#submit(first);

    const code = await this.#left.promise;
    void this.#stop();
    feed.endMessage();
    // Late replies to the library's queries, and key releases, would land in the shell.
    await screen.terminal.drainInput(200, 20);
    return code;
  }

  /** Whether the key was ours. */
  #handleKey(key: string): boolean {
    const { editor, screen, status } = this.#view;
    if (isKeyRelease(key)) return false;
    const again = this.#interrupted;
    this.#interrupted = matchesKey(key, "ctrl+c");
    status.hint = this.#interrupted ? "Ctrl-C again leaves" : undefined;
    screen.requestRender();

    if (this.#interrupted && again) this.#left.resolve(EXIT.interrupted);
    else if (this.#interrupted && status.busy) void this.#stop();
    else if (this.#interrupted) {
      editor.addToHistory(editor.getExpandedText());
      editor.setText("");
    } else if (matchesKey(key, "escape") && !editor.isShowingAutocomplete()) void this.#stop();
    else if (matchesKey(key, "ctrl+d") && !this.#view.typed) this.#left.resolve(EXIT.completed);
    else if (matchesKey(key, "ctrl+z") && process.platform !== "win32") {
      screen.stop();
      // Returns when the shell brings us back.
      process.kill(0, "SIGTSTP");
      screen.start();
    } else return false;
    return true;
  }

  async #readAnswer(prompt: Prompt, signal: AbortSignal): Promise<string> {
    const answer = await this.#view.readLine(prompt, signal);
    if (prompt.secret || parseLine(answer).kind !== "exit") return answer;
    this.#left.resolve(EXIT.completed);
    return "";
  }

  #submit(typed: string): void {
    if (!typed) return;
    this.#view.editor.addToHistory(typed);
    const line = parseLine(typed);
    if (line.kind !== "exit") this.#remember(typed);
    if (line.kind === "exit") this.#left.resolve(EXIT.completed);
    else if (line.kind === "message") this.#send(line.text);
    else {
      this.#view.feed.showUser(typed);
      this.#track(this.#runCommand(line.name, line.argument));
    }
  }

  /** Only Codex can say which secrets its config holds, so nothing is stored while it cannot start. */
  #remember(typed: string): void {
    const { harness, host, cwd } = this.#conversation;
    const store = async (codex: Codex): Promise<void> => {
      await codex.defaults({ cwd });
      this.#history.add(codex.mask(typed));
    };
    this.#remembered = this.#remembered.then(() => harness.withCodex(host, store)).catch(() => {});
  }

  #send(text: string): void {
    const { waiting, feed } = this.#view;
    const message = this.#conversation.message(text);
    waiting.push(text);
    try {
      this.#inbox.send(message);
    } catch (error) {
      feed.show({ text: messageOf(error), style: "red" });
      this.#takeBack(message);
    }
  }

  /** What did not reach the model: its text goes into the editor, and its images wait again. */
  #takeBack(parts: InputPart[]): void {
    const texts = textsOf(parts);
    const images = parts.filter((part) => typeof part !== "string");
    for (const text of texts) remove(this.#view.waiting, text);
    this.#view.giveBack(texts);
    this.#conversation.attach(images);
    if (images.length > 0)
      this.#view.feed.show({ text: "Unsent images go with your next message.", style: "dim" });
  }

  #startTurn(input: Input): Turn {
    this.#showArrived(textsOf(input));
    const turn = this.#conversation.run(input);
    this.#track(this.#follow(turn));
    return turn;
  }

  async #follow(turn: Turn): Promise<void> {
    const { feed } = this.#view;
    let inputs = 0;
    for await (const event of turn) {
      // The first is the prompt, which is on the screen already.
      if (event.type === "input" && inputs++ > 0) this.#showArrived(event.texts);
      this.#see(event);
    }
    const { status, error } = await turn.result;
    feed.endMessage();
    if (error) feed.show({ text: error.message, style: "red" });
    else if (status === "interrupted") feed.show({ text: "Stopped.", style: "yellow" });
  }

  async #runCommand(name: string, argument: string): Promise<void> {
    const { feed, status } = this.#view;
    const { signal } = this.#stopCommands;
    // A review's findings come again as its report.
    const onEvent = (event: TurnEvent): unknown => event.type === "text" || this.#see(event);
    try {
      const { text } = await this.#conversation.command(name, argument, { signal, onEvent });
      if (name === "review") feed.showMarkdown(text);
      else feed.showReport(name === "help" ? `${text}\n\n${KEYS}` : text);
      if (CHANGE_CONTEXT.includes(name)) status.usage = undefined;
      status.model = this.#conversation.request.model ?? status.model;
    } catch (error) {
      feed.show(
        signal.aborted
          ? { text: "Stopped.", style: "yellow" }
          : { text: messageOf(error), style: "red" },
      );
    }
  }

  #see(event: TurnEvent): void {
    this.#view.status.see(event);
    this.#view.feed.see(event);
  }

  #showArrived(texts: string[]): void {
    const { waiting, feed } = this.#view;
    for (const text of texts) if (remove(waiting, text)) feed.showUser(text);
  }

  #track(work: Promise<void>): void {
    const { status, screen } = this.#view;
    if (this.#work.size === 0) status.waitOn("codex");
    this.#work.add(work);
    void work.finally(() => {
      this.#work.delete(work);
      if (this.#work.size === 0) status.waitOn(undefined);
      screen.requestRender();
    });
  }

  async #stop(): Promise<void> {
    const { status, screen } = this.#view;
    if (status.busy) status.waitOn("stop");
    this.#stopCommands.abort();
    this.#stopCommands = new AbortController();
    this.#takeBack((await this.#inbox.stop()).flat());
    screen.requestRender();
  }

  async #recap(): Promise<void> {
    const { host, request, cwd } = this.#conversation;
    const { feed } = this.#view;
    feed.show({ text: `Session ${request.session}, in ${cwd}`, style: "dim" });
    const records = host.transcript ? await recentRecords(host.transcript, RECAP_RECORDS) : [];
    const asked = records.findLastIndex(({ role }) => role === "user");
    const answer = records.slice(asked).findLast(({ role }) => role === "assistant");
    if (records[asked]) feed.showUser(records[asked].text);
    if (answer) feed.showMarkdown(answer.text);
  }

  /** Starts Codex while the user types. If it cannot start, the first turn says why. */
  async #warmUp(): Promise<void> {
    const { harness, host, request, cwd } = this.#conversation;
    const { status, screen } = this.#view;
    status.model = request.model ?? (await harness.binding(request.session))?.model;
    const defaults = await harness
      .withCodex(host, (codex) => codex.defaults({ cwd }), this.#stopCommands.signal)
      .catch(() => undefined);
    status.model ??= defaults?.model;
    screen.requestRender();
  }
}

/** Shows what plugins and Node log, which would otherwise be drawn over. */
function captureLogs(show: (text: string) => void): Disposable {
  const [{ write }, { console }] = [process.stderr, globalThis];
  process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    for (const line of outputLines(Buffer.from(chunk).toString())) show(line);
    rest.find((each) => typeof each === "function")?.();
    return true;
  };
  globalThis.console = new Console(process.stderr);
  return {
    [Symbol.dispose]() {
      process.stderr.write = write;
      globalThis.console = console;
    },
  };
}

function textsOf(input: Input): string[] {
  return [input].flat().filter((part) => typeof part === "string");
}

function remove(list: string[], text: string): boolean {
  const index = list.indexOf(text);
  return index >= 0 && list.splice(index, 1).length > 0;
}
