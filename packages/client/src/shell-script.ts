const SYSTEM_SHELL = /^\/(?:usr\/)?bin\/(?:ba|z)?sh -l?c /;
/** One run of a shell word: single-quoted, double-quoted, or bare. */
const PIECE = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|([^\s'"\\]+)/gy;

/**
 * The script in a command as Codex reports it, such as `ls -l` in `/bin/bash -lc 'ls -l'`. Anything
 * else stays whole, since the model may choose any program as its shell.
 */
export function shellScriptOf(command: string): string {
  const prefix = SYSTEM_SHELL.exec(command)?.[0];
  if (!prefix) return command;
  const pieces = [...command.slice(prefix.length).matchAll(PIECE)];
  if (prefix + pieces.map(([piece]) => piece).join("") !== command) return command;
  return pieces
    .map(([, single, double, bare]) => single ?? bare ?? double?.replace(/\\([$`"\\])/g, "$1"))
    .join("");
}
