// What a chat can do, however it is shown: turns and slash commands on one session.
import { resolve } from "node:path";
import {
  CodexError,
  deferredTurn,
  type Input,
  type InputPart,
  type Turn,
} from "@codex-harness/client";
import {
  type Command,
  type CommandName,
  COMMANDS,
  help,
  history,
  type Report,
  runCommand,
  search,
} from "@codex-harness/commands";
import { type Harness, type Host, type SessionRequest, suggestion } from "@codex-harness/harness";
import { readImage } from "../files.ts";
import type { SessionSetUp, SetUp } from "../set-up.ts";

export const SLASH_COMMANDS: readonly Omit<Command, "reach">[] = [
  ...COMMANDS,
  { name: "model", argument: "<id>", summary: "use that model from the next turn on" },
  { name: "image", argument: "<file>", summary: "attach an image to the next message" },
  { name: "history", summary: "show what was said in this session" },
  { name: "search", argument: "<words>", summary: "find words in all sessions' history" },
  { name: "help", summary: "list the commands and keys" },
  { name: "exit", summary: "leave" },
];

export type Line =
  | { kind: "message"; text: string }
  | { kind: "command"; name: string; argument: string }
  | { kind: "exit" };

/** `/tmp/a is full` is a message, and so is anything that starts with `//`, less one slash. */
export function parseLine(line: string): Line {
  const [, word, argument = ""] = /^\/([a-z]+)(?:\s+(.*))?$/is.exec(line.trim()) ?? [];
  const name = word?.toLowerCase();
  if (!name) return { kind: "message", text: line.replace(/^\/(?=\/\w)/, "") };
  return name === "exit" || name === "quit"
    ? { kind: "exit" }
    : { kind: "command", name, argument };
}

export class Conversation {
  readonly harness: Harness;
  readonly host: Host;
  readonly request: SessionRequest;
  readonly cwd: string;
  readonly #parts: SetUp;
  readonly #images: InputPart[];

  constructor(parts: SetUp, session: SessionSetUp, images: InputPart[]) {
    ({ host: this.host, request: this.request, cwd: this.cwd } = session);
    this.harness = parts.harness;
    this.#parts = parts;
    this.#images = images;
  }

  /** They go with the next message. */
  attach(images: InputPart[]): void {
    this.#images.push(...images);
  }

  /** The text with the images that were waiting for it. */
  message(text: string): InputPart[] {
    return [text, ...this.#images.splice(0)];
  }

  run(input: Input): Turn {
    return deferredTurn(async ({ signal, follow }) => {
      // The user, or the model, may have changed a file since the last turn.
      this.host.instructions = await this.#parts.readInstructions();
      return await follow(this.harness.run({ ...this.request, input, signal }, this.host));
    });
  }

  async command(
    name: string,
    argument: string,
    channel: Pick<SessionRequest, "signal" | "onEvent">,
  ): Promise<Report> {
    checkUsage(name, argument);
    const { harness, host, request } = this;
    switch (name) {
      case "help":
        return help("/", SLASH_COMMANDS);
      case "history":
        return history(this.#parts.transcripts, request.session);
      case "search":
        return search(this.#parts.transcripts, argument, {});
      case "model":
        if (await harness.supervision.branchOf(request.session))
          throw new CodexError(
            "invalid",
            "This session is a branch of another client's thread, so its model is locked.",
          );
        request.model = argument;
        return { data: { model: argument }, text: `The next turn uses ${argument}.` };
      case "image": {
        // A file dragged into a terminal arrives quoted, or with its spaces escaped.
        const path = argument.replace(/^(["'])(.*)\1$/, "$2").replaceAll("\\ ", " ");
        this.attach([await readImage(resolve(this.cwd, path))]);
        return { data: { path }, text: "It goes with your next message." };
      }
      default:
        return runCommand(
          name as CommandName,
          { harness, host, request: { ...request, ...channel }, channel: "cli" },
          argument || undefined,
        );
    }
  }
}

function checkUsage(name: string, argument: string): void {
  const command = SLASH_COMMANDS.find((each) => each.name === name);
  const refuse = (problem: string): never => {
    throw new CodexError("invalid", problem);
  };
  if (!command) {
    const hint = suggestion(
      name,
      SLASH_COMMANDS.map((each) => each.name),
    );
    refuse(`There is no command /${name}.${hint} To send it as a message, start with //.`);
  }
  // `/reset the last answer` must not reset the session.
  else if (argument && !command.argument) refuse(`/${name} takes no argument.`);
  else if (!argument && command.argument?.startsWith("<"))
    refuse(`Use /${name} ${command.argument}.`);
}
