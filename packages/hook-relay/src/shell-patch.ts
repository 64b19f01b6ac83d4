const HEREDOC =
  /^\s*(?:cd [\w./-]+ && )?apply_?patch <<\s*(['"]?)(\w+)\1\n(\*\*\* Begin Patch\n[^]*?)\n\2(?=\n|$)([^]*)$/;

/**
 * The patch, if a shell command is nothing but one. Codex applies such a patch itself, with no
 * shell, and calls the hooks a second time for it.
 */
export function shellPatchOf(command: string): string | undefined {
  const [, , , patch, rest] = HEREDOC.exec(command) ?? [];
  return rest?.trim() ? undefined : patch;
}
