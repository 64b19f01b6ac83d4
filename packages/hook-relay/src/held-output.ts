// Codex fires no hook for the output of a command that is still running. So a command whose result
// must pass a hook is made to print nothing until it ends.
import { HELD_OUTPUT_BYTES } from "./budgets.ts";

/**
 * The first line runs the command behind `tail`, which writes only at the end, and exits with the
 * command's status in bash or zsh. The plain copy after it never runs. It is there because Codex
 * applies the user's prefix rules only to a script of plain words, which this then still is.
 */
export function holdOutput(command: string): string {
  const held = `{ :; ${command}\n\n} 2>&1 | tail -c ${HELD_OUTPUT_BYTES}; exit "\${PIPESTATUS[0]:-\${pipestatus[1]}}"`;
  return `eval '${held.replaceAll("'", `'"'"'`)}'; exit\n${command}`;
}

/** A command as it was before its output was held back. Any other is returned as it is. */
export function withoutHold(script: string): string {
  const copyAt = /^eval '(?:[^']|'"'"')*'; exit\n/.exec(script)?.[0].length;
  const copy = script.slice(copyAt);
  // Checked, since a look-alike could show one command and run another.
  return copyAt && holdOutput(copy) === script ? copy : script;
}
