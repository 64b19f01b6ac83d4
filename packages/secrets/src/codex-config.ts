// Where Codex's config and its home keep secrets.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Found, looksRandom, secretsIn, secretsInHeader, secretsInText } from "./recognise.ts";

export const CREDENTIAL_FIELD: RegExp =
  /^(apiKey|accessToken|sessionToken|secretAccessKey|(experimental_)?bearer_token|client_secret|authorization)$/i;
const LOGIN_FIELD = /(key|token|secret)$/i;
/** The settings whose value is the name of a variable that holds a credential. */
const NAMES_A_VARIABLE = /\.(env_key|bearer_token_env_var)$/;

export interface ConfigSecrets {
  found: Found[];
  /** The variables that the config uses as credentials, whatever they are called. */
  variables: string[];
}

/** Takes a whole config, or a thread's overrides with their dotted keys. */
export function secretsInConfig(config: unknown, env: NodeJS.ProcessEnv): ConfigSecrets {
  const found: Found[] = [];
  const variables: string[] = [];
  for (const [path, value] of textsIn(config, "")) {
    const [table = "", name = ""] = path.split(".").slice(-2);
    if (table === "env_http_headers") {
      if (secretsInHeader(name, env[value] ?? "").length > 0) variables.push(value);
    } else if (NAMES_A_VARIABLE.test(path)) variables.push(value);
    else if (CREDENTIAL_FIELD.test(name)) found.push({ secret: value });
    else if (/headers$|^query_params$/.test(table)) found.push(...secretsInHeader(name, value));
    else if (table === "env" && /^[\w-]+$/.test(value) && looksRandom(value))
      found.push({ secret: value });
    else if (table === "env" || table === "set") found.push(...secretsIn(name, value));
    else if (/url$|^(endpoint|args|command|notify)$/.test(name))
      found.push(...secretsInText(value));
  }
  return { found, variables };
}

/** The tokens of the home's own login. */
export function storedLogin(codexHome: string): Found[] {
  try {
    const login: unknown = JSON.parse(readFileSync(join(codexHome, "auth.json"), "utf8"));
    return [...textsIn(login, "")].flatMap(([path, secret]) =>
      LOGIN_FIELD.test(path) ? { secret } : [],
    );
  } catch {
    return []; // The home is logged out, or keeps its login in the system's keyring.
  }
}

/** The variables that Codex adds to its own environment from its home's `.env`. */
export function homeVariables(codexHome: string): Record<string, string> {
  try {
    const lines = readFileSync(join(codexHome, ".env"), "utf8").matchAll(
      /^[ \t]*(?:export +)?(\w+) *= *(?:"([^"]*)"|'([^']*)'|(\S*))/gm,
    );
    return Object.fromEntries(lines.map(([, name, ...values]) => [name, values.join("")]));
  } catch {
    return {};
  }
}

/** Each text with its dotted path. A list of texts is a command line, and comes as one. */
function* textsIn(value: unknown, path: string): Generator<[path: string, text: string]> {
  if (typeof value === "string") yield [path, value];
  else if (Array.isArray(value) && value.every((each) => typeof each === "string"))
    yield [path, value.join(" ")];
  else if (value && typeof value === "object")
    for (const [key, each] of Object.entries(value)) yield* textsIn(each, `${path}.${key}`);
}
