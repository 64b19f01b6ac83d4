import { type Command, type CommandName, COMMANDS } from "./catalogue.ts";
import { type Context, type Report, table } from "./command.ts";
import * as server from "./server-commands.ts";
import * as session from "./session-commands.ts";
import { trace } from "./trace.ts";

const RUNNERS: Record<CommandName, (context: Context, argument?: string) => Promise<Report>> = {
  ...server,
  ...session,
  trace,
};

export function runCommand(
  name: CommandName,
  context: Context,
  argument?: string,
): Promise<Report> {
  return RUNNERS[name](context, argument);
}

type Listed = Omit<Command, "reach">;

/** `prefix` is what a person types before a command's name, such as `/cx `. */
export function help(
  prefix: string = "",
  data: readonly Listed[] = COMMANDS,
): Report<readonly Listed[]> {
  return {
    data,
    text: table(
      data.map(({ name, argument = "", summary }) => [`${prefix}${name} ${argument}`, summary]),
      "",
    ),
  };
}
