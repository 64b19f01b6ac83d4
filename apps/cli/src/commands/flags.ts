// Flags that several commands share, and the parsers of their values.
import { type Command, InvalidArgumentError, Option } from "commander";

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
/** The longest that a timer can be set for, in whole days. */
const LONGEST_DAYS = 24;

/** `earlier` is false after the flag's `--no-` form. */
export function collect(value: string, earlier: string[] | false = []): string[] {
  return [...(earlier || []), value];
}

export function count(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number from 1.");
}

export function milliseconds(value: string): number {
  const [, amount, unit = "s"] = /^(\d*\.?\d+)\s*(ms|s|m|h)?$/.exec(value) ?? [];
  const ms = Math.ceil(Number(amount) * (UNITS[unit] ?? 0));
  if (ms > 0 && ms <= LONGEST_DAYS * 86_400_000) return ms;
  throw new InvalidArgumentError(
    `Give seconds, or a time such as 90s, 10m or 2h, of up to ${LONGEST_DAYS} days.`,
  );
}

export function withConfig(command: Command): Command {
  return command.option(
    "--config <file>",
    "a JSON5 settings file (default: config.json5 in the state folder)",
  );
}

/** The flags that a session remembers, each with the form that drops it. */
export function withSessionOptions(command: Command): Command {
  return withConfig(command.optionsGroup("Remembered by the session:"))
    .addOption(
      new Option("--mode <mode>", "the sandbox and who approves (default: ask)").choices([
        "ask",
        "guardian",
        "yolo",
      ]),
    )
    .option("--plugin <file>", "load an ES module of tools and hooks; repeatable", collect)
    .option("--persona <file>", "a file of standing instructions; repeatable", collect)
    .option("--memory <file>", "a file of notes, given to the model whenever it has changed")
    .option("--no-config", "go back to the usual settings file")
    .option("--no-mode", "go back to the settings' mode")
    .option("--no-plugin", "drop the session's plugins")
    .option("--no-persona", "drop the session's persona files")
    .option("--no-memory", "drop the session's memory file")
    .optionsGroup("Options:");
}

export function withThreadFlags(command: Command): Command {
  return withSessionOptions(command)
    .option("--cwd <dir>", "the folder to work in (default: the session's, else this one)")
    .option("--model <id>", "the model (default: the session's, else Codex's own)");
}

export function withTurnFlags(command: Command): Command {
  return withThreadFlags(command)
    .option("--session <name>", "continue this session, or start it (default: a new one)")
    .option("--image <file>", "attach an image; repeatable", collect);
}
