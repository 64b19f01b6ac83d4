// Codex fires no hook for the output of a command that is still running. So a command whose result
// must pass a hook is made to print nothing until it ends.
import { HELD_OUTPUT_BYTES } from "./budgets.ts";

/**
 * Runs `$1` behind `tail`, which writes only at the end. The status goes round
 * the pipe on descriptor 3, since not every shell has `pipefail`.
 */
const RUN_HELD =
  `{ { { (eval "set --; $1") 2>&1 3>&- 4>&-; echo $? >&3; } | tail -c ${HELD_OUTPUT_BYTES} >&4; } 3>&1 | ` +
  `(read code; exit "\${code:-1}"); } 4>&1; exit`;

/** A whole script must fit in one argument, of 128 KiB on Linux. */
const LONGEST_COPY = 16 * 1024;

/** Only a shell that could not run the `eval`, such as PowerShell or fish, gets this far. */
const REFUSAL =
  "echo 'The command did not run. While results are checked, commands need bash, zsh or sh as their shell.'; exit 126";

/** PowerShell ends a string at a curly quote too. */
const QUOTES = /['\u2018-\u201b]/g;

/**
 * The copy on the second line never runs. Codex applies the user's prefix rules only to a script of
 * plain words, which this then still is.
 */
export function holdOutput(command: string): string {
  const copy = command.length > LONGEST_COPY ? "" : command;
  return `set -- '${command.replace(QUOTES, `'"$&"'`)}'; eval '${RUN_HELD}'; ${REFUSAL}\n${copy}`;
}

/** A command as it was before its output was held back. Any other is returned as it is. */
export function withoutHold(script: string): string {
  const command = /^set -- '([^']*(?:'"."'[^']*)*)'; eval /
    .exec(script)?.[1]
    ?.replace(/'"(.)"'/g, "$1");
  // Checked, since a look-alike could show one command and run another.
  return command !== undefined && holdOutput(command) === script ? command : script;
}
