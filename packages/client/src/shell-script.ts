/** Where the system and its package managers keep shells. A sandboxed command cannot put one there. */
const SHELL_FOLDERS = [
  "(/usr(/local|/pkg)?|/opt/local)?",
  "(/opt/homebrew|/usr/local|/home/linuxbrew/\\.linuxbrew)(/(opt|Cellar/\\w+)/\\w[\\w.@-]*)?",
  "/nix/store/\\w[\\w.+-]*|/nix/var/nix/profiles/default|/run/current-system/sw",
  "/etc/profiles/per-user/\\w[\\w.-]*|/(home|Users)/\\w[\\w.-]*/\\.nix-profile",
];
const POSIX_SHELL = new RegExp(`^(${SHELL_FOLDERS.join("|")})/bin/(ba|z|da)?sh$`);
const POWERSHELL =
  /^C:\\(Windows\\System32\\WindowsPowerShell\\v1\.0\\powershell|Program Files\\PowerShell\\\d+\\pwsh)\.exe$/i;

/** One run of a shell word: single-quoted, double-quoted or bare. Or else the space after a word. */
const PIECE = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|([^\s'"\\]+)| /gy;

/**
 * The script in a command as Codex reports it, such as `ls -l` in `/bin/bash -lc 'ls -l'`. Anything
 * else stays whole, since the model may choose any program as its shell.
 */
export function shellScriptOf(command: string): string {
  const [shell = "", ...rest] = wordsOf(command);
  const script = rest.pop() ?? "";
  const flags = rest.join("\0");
  const isKnown = POSIX_SHELL.test(shell)
    ? flags === "-c" || flags === "-lc"
    : POWERSHELL.test(shell) && rest.pop() === "-Command" && rest.every(isHarmless);
  return isKnown ? script : command;
}

function isHarmless(flag: string): boolean {
  return flag === "-NoProfile" || flag === "-NoLogo";
}

/** Codex joins a command's words by the rules of a POSIX shell, on Windows too. */
function wordsOf(command: string): string[] {
  const words = [""];
  let length = 0;
  for (const [piece, single, double, bare] of command.matchAll(PIECE)) {
    length += piece.length;
    const text = single ?? bare ?? double?.replace(/\\([$`"\\])/g, "$1");
    words.push(text === undefined ? "" : `${words.pop()}${text}`);
  }
  return length === command.length ? words : [];
}
