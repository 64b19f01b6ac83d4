// The overrides of Codex's config that keep secrets out of the model's shell.
import { gitSettingsIn } from "@codex-harness/secrets";
import type { Connection } from "../connection/connection.ts";

type Overrides = Record<string, unknown>;
type ReadConfig = <T>(dottedKey: string) => T | undefined;
type Variable = [name: string, value: string];

const POLICY = "shell_environment_policy";

/**
 * A remote server and a shell profile have variables that we cannot see, so Codex is given patterns
 * as well as names. Git's settings go whole, since it refuses to run with only a part of them.
 */
const PATTERNS = [
  ...["KEY", "TOKEN"].flatMap((word) => [`*${word}`, `*${word}?`, `*${word}_*`, `*${word}S_*`]),
  ...["SECRET", "PASSWORD", "PASSWD", "PASSPHRASE"].map((word) => `*${word}*`),
  ...["PASS", "PWD", "PAT"].map((word) => `*_${word}`),
  "GIT_CONFIG_COUNT",
  "GIT_CONFIG_VALUE_*",
];
const MATCHES_PATTERNS = matcherOf(PATTERNS);
/** What Codex itself excludes, if the user's config asks it to. */
const CODEX_PATTERNS = ["*KEY*", "*SECRET*", "*TOKEN*"];
const GIT_VARIABLE = /^GIT_CONFIG_(COUNT|(KEY|VALUE)_\d+)$/;

/** `read` gives the user's config under `overrides`, which are the thread's own. */
export function shellEnvironment(
  connection: Pick<Connection, "env" | "remote" | "secrets">,
  passEnv: readonly string[],
  read: ReadConfig,
  overrides: Overrides,
): Overrides {
  const { env, remote, secrets } = connection;
  secrets.addConfig(overrides);
  const restored = remote ? [] : ordinaryVariables(connection, passEnv, read);
  const passed = passEnv.map((name) => [name, env[name]] as const);
  const set = [...restored, ...passed]
    .map(([name, value]) => [`${POLICY}.set.${name}`, value] as const)
    .filter(([key, value]) => value !== undefined && !(key in overrides));
  const names = [...secrets.variables].filter((name) => !MATCHES_PATTERNS(name));
  return { ...Object.fromEntries(set), ...excluding([...PATTERNS, ...names.toSorted()], read) };
}

/** The variables that only our patterns would take from the shell, though they hold no secret. */
function ordinaryVariables(
  { secrets: { env, variables } }: Pick<Connection, "secrets">,
  passEnv: readonly string[],
  read: ReadConfig,
): Variable[] {
  if ((read(`${POLICY}.inherit`) ?? "all") !== "all") return [];
  const filters = Object.entries(read<object>(`${POLICY}.filters`) ?? {});
  const userExcludes = matcherOf([
    ...(read<string[]>(`${POLICY}.exclude`) ?? []),
    ...filters.flatMap(([pattern, action]) => (action === "exclude" ? pattern : [])),
    ...(read(`${POLICY}.ignore_default_excludes`) === false ? CODEX_PATTERNS : []),
  ]);
  const caught = Object.entries(env).filter(
    (variable): variable is Variable =>
      variable[1] !== undefined && /^\w+$/.test(variable[0]) && MATCHES_PATTERNS(variable[0]),
  );
  const git = caught.filter(([name]) => GIT_VARIABLE.test(name));
  return [
    ...caught.filter(([name]) => !GIT_VARIABLE.test(name) && !variables.has(name)),
    ...(git.some(([name]) => userExcludes(name)) ? [] : withoutGitSecrets(git, passEnv)),
  ].filter(([name]) => !userExcludes(name) && read(`${POLICY}.set.${name}`) === undefined);
}

/** A setting that holds a secret gives its place to one that git ignores, so that the count stays right. */
function withoutGitSecrets(variables: Variable[], passEnv: readonly string[]): Variable[] {
  const env = Object.fromEntries(variables);
  for (const { keyVariable, valueVariable, secrets } of gitSettingsIn(env)) {
    const isPassed = passEnv.includes(keyVariable) || passEnv.includes(valueVariable);
    if (secrets.length === 0 || isPassed) continue;
    env[keyVariable] = "codex-harness.withheld";
    env[valueVariable] = "true";
  }
  return Object.entries(env);
}

// Codex has two spellings of this policy. An override in the other one would erase the user's.
function excluding(patterns: string[], read: ReadConfig): Overrides {
  const [table, list] = [`${POLICY}.filters`, `${POLICY}.exclude`];
  const filters = read<object>(table);
  if (!filters) return { [list]: [...(read<string[]>(list) ?? []), ...patterns] };
  // Codex refuses a table with two patterns that differ only in case.
  const spellings = new Map(Object.keys(filters).map((each) => [each.toUpperCase(), each]));
  const ours = patterns
    .map((pattern) => pattern.toUpperCase())
    .map((pattern) => [spellings.get(pattern) ?? pattern, "exclude"]);
  return { [table]: { ...filters, ...Object.fromEntries(ours) } };
}

/** Matches as Codex does: in any case, with `*` for any text and `?` for any character. */
function matcherOf(patterns: string[]): (name: string) => boolean {
  const sources = patterns.map((pattern) =>
    pattern.replace(/\W/g, (mark) => ({ "*": ".*", "?": "." })[mark] ?? `\\${mark}`),
  );
  const expression = new RegExp(`^(?:${sources.join("|")})$`, "i");
  return (name) => expression.test(name);
}
