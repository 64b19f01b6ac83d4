// The overrides of Codex's config that keep secrets out of the model's shell.
import { SECRET_WORDS } from "../secrets.ts";

type Overrides = Record<string, unknown>;
type ReadConfig = <T>(dottedKey: string) => T | undefined;

/** `read` gives the user's config under `overrides`, which are the thread's own. */
export function shellEnvironment(
  env: NodeJS.ProcessEnv,
  passEnv: readonly string[],
  read: ReadConfig,
  overrides: Overrides,
): Overrides {
  const passed = passEnv
    .map((name) => [`shell_environment_policy.set.${name}`, env[name]] as const)
    .filter(([key, value]) => value !== undefined && !(key in overrides));
  return { ...Object.fromEntries(passed), ...hideSecrets(read) };
}

// Codex has two spellings of this policy. An override in the other one would erase the user's.
function hideSecrets(read: ReadConfig): Overrides {
  const [table, list] = ["shell_environment_policy.filters", "shell_environment_policy.exclude"];
  const patterns = SECRET_WORDS.map((word) => `*${word}*`);
  const filters = read<object>(table);
  return filters
    ? {
        [table]: {
          ...filters,
          ...Object.fromEntries(patterns.map((pattern) => [pattern, "exclude"])),
        },
      }
    : { [list]: [...(read<string[]>(list) ?? []), ...patterns] };
}
