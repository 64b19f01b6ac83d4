// Each shell's script only asks `__complete`, so it stays right when the commands change.
import type { Command, Option } from "commander";
import { EXIT } from "../exit.ts";
import { jsonLine, print } from "../stdout.ts";
import { printable } from "../terminal.ts";

/** With no suggestion, each falls back to file names. */
const SCRIPTS = {
  bash: `_codex_harness() {
  local line
  COMPREPLY=()
  while IFS= read -r line; do
    COMPREPLY+=("$(printf %q "\${line%%$'\\t'*}")")
  done < <(codex-harness __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _codex_harness codex-harness`,
  zsh: `#compdef codex-harness
_codex_harness() {
  local -a found
  found=(\${(f)"$(codex-harness __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  found=("\${(@)\${(@)found//:/\\\\:}/$'\\t'/:}")
  if [[ -n $found ]]; then _describe codex-harness found; else _files; fi
}
compdef _codex_harness codex-harness`,
  fish: `function __codex_harness
  set -l current (commandline -ct)
  set -l found (codex-harness __complete -- (commandline -opc)[2..] "$current" 2>/dev/null)
  if set -q found[1]; printf '%s\\n' $found; else; __fish_complete_path "$current"; end
end
complete -c codex-harness -f -a '(__codex_harness)'`,
};

type Suggestion = [word: string, meaning?: string];

export async function completion(
  shell: keyof typeof SCRIPTS,
  { json }: { json?: boolean },
): Promise<number> {
  const script = SCRIPTS[shell];
  await print(json ? jsonLine({ shell, script }) : `${script}\n`);
  return EXIT.completed;
}

/** Prints what the last of `words` could become, a line each, with its meaning after a tab. */
export async function complete(program: Command, words: string[]): Promise<void> {
  const [current = "", previous] = words.toReversed();
  const command = words
    .slice(0, -1)
    .reduce(
      (parent, word) => parent.commands.find((each) => each.name() === word) ?? parent,
      program,
    );
  const flag = command.options.find(({ long, required }) => required && long === previous);
  const suggestions = flag ? await valuesOf(flag) : wordsOf(command, current);
  const lines = suggestions
    .filter(([word]) => word.startsWith(current) && !/[\t\n]/.test(word))
    .map((suggestion) => `${printable(suggestion.join("\t"))}\n`);
  await print(lines.join(""));
}

function wordsOf(command: Command, current: string): Suggestion[] {
  const help = command.createHelp();
  if (current.startsWith("-"))
    return help.visibleOptions(command).map(({ long = "", description }) => [long, description]);
  return [
    ...help.visibleCommands(command).map((each): Suggestion => [each.name(), each.description()]),
    ...(command.registeredArguments[0]?.argChoices ?? []).map((word): Suggestion => [word]),
  ];
}

async function valuesOf({ long, argChoices = [] }: Option): Promise<Suggestion[]> {
  if (long !== "--session") return argChoices.map((word) => [word]);
  const [{ openSessions }, { stateFolder }] = await Promise.all([
    import("@codex-harness/sessions"),
    import("../config.ts"),
  ]);
  using sessions = openSessions(stateFolder());
  return (await sessions.list()).map(({ session }) => [session]);
}
