import { CREDENTIAL_FIELD, homeVariables, secretsInConfig, storedLogin } from "./codex-config.ts";
import { gitSettingsIn } from "./git-config.ts";
import { MASK, Masker } from "./masker.ts";
import { type Found, secretsIn } from "./recognise.ts";

/** The tables of Codex's config in which a secret can go by any name. */
const SECRET_TABLE = /(^|\.)(env|http_headers|query_params|set|mcp_servers|model_providers)(\.|$)/;

/** A shorter value would match ordinary words and numbers, unless it mixes letters with digits. */
const DISTINCTIVE = /^(?:.{8}|(?=.*\d)(?=.*[a-z]).{6})/is;
/** What stands in for a password on a developer's machine is also an ordinary word. */
const PLACEHOLDER =
  /^(password|postgres(ql)?|rabbitmq|database|change[-_]?(me|it|this)|placeholder|localhost|development|production|anything|whatever|insecure|required|optional|disabled|undefined|redacted|lm-studio|not[-_ ]?(needed|required|used|set)|(your|my|test|dummy|fake|example|dev)?[-_]?(api[-_]?key|secret([-_]?key)?|key|token|password)([-_]here)?)$/i;
/** A word or a name, such as `wordpress` or `shop_dev`. */
const WORDS = /^[a-z]+([-_][a-z]+)*$/i;
/** The variables that name an account, a database or a project. */
const NAMES_SOMETHING = /(^|_|^PG|^LOG)(USER|USERNAME|NAME|DB|DATABASE|HOST|PROJECT)$/;
const SHORTEST_KEY_LINE = 16;
const JSON_STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** The secrets that one connection knows of, to keep out of all that it shows. */
export class Secrets {
  readonly masker: Masker = new Masker();
  /** The variables that hold a secret, by their name, their value or their use in Codex's config. */
  readonly variables: Set<string> = new Set();
  /** The server's environment, as far as we know it. */
  env: NodeJS.ProcessEnv = {};
  /** Set if the server's home is on this machine. */
  codexHome: string | undefined;
  knowsUserConfig: boolean = false;

  add(value: string | undefined): void {
    const [, scheme, secret = ""] = /^(?:(Bearer|Basic) +)?(.*)$/is.exec(value?.trim() ?? "") ?? [];
    if (!DISTINCTIVE.test(secret) || PLACEHOLDER.test(secret)) return;
    for (const spelling of spellingsOf(secret)) this.masker.add(spelling, MASK);
    if (scheme?.toLowerCase() === "basic")
      this.add(/^[ -9;-~]*:([ -~]+)$/.exec(Buffer.from(secret, "base64").toString())?.[1]);
  }

  addFound(found: readonly Found[]): void {
    for (const { secret, before = "", after = "" } of found) {
      if (before) this.masker.add(before + secret + after, before + MASK + after);
      else this.add(secret);
    }
  }

  /** Of the variables, those that are `undefined` are no longer in the server's environment. */
  addEnvironment(env: NodeJS.ProcessEnv): void {
    for (const [name, value] of Object.entries(env)) {
      if (value === this.env[name]) continue;
      const found = secretsIn(name, value ?? "");
      // Masking such a word everywhere would garble every path and reply about the project.
      const isPublic = found.length > 0 && isPublicName(value ?? "", name, { ...this.env, ...env });
      this.addFound(isPublic ? [{ secret: value ?? "", before: `${name}=` }] : found);
      if (found.length > 0) this.variables.add(name);
      else this.variables.delete(name);
    }
    for (const { secrets } of gitSettingsIn(env)) this.addFound(secrets);
    this.env = { ...this.env, ...env };
  }

  /** Takes the user's config. Codex renews its login as it runs, so the home is read again too. */
  addUserConfig(config: unknown): void {
    if (this.codexHome) {
      this.addEnvironment(homeVariables(this.codexHome));
      this.addFound(storedLogin(this.codexHome));
    }
    this.addConfig(config);
    this.knowsUserConfig = true;
  }

  addConfig(config: unknown): void {
    const { found, variables } = secretsInConfig(config, this.env);
    this.addFound(found);
    for (const name of variables) {
      this.variables.add(name);
      this.add(this.env[name]);
    }
  }

  /** `JSON.stringify`, remembering each credential that the message carries. */
  stringify(message: object): string {
    return JSON.stringify(message, (field, value) => {
      if (typeof value !== "string") return value;
      if (CREDENTIAL_FIELD.test(field)) this.add(value);
      // Codex cannot parse half a surrogate pair, and never answers a frame that it cannot parse.
      return value.toWellFormed();
    });
  }

  /** `JSON.parse`, with every secret masked. */
  parseMasked(json: string): unknown {
    // Walking the result is several times faster than giving `JSON.parse` a reviver.
    return this.#maskParsed(JSON.parse(json), false);
  }

  mask(text: string): string {
    return this.masker.mask(text);
  }

  /** Masks a JSON text so that it is still JSON. A number is masked only if all of it is a secret. */
  maskJson(json: string): string {
    const masked = this.mask(json);
    if (masked === json || isJson(masked) || !isJson(json)) return masked;
    return json.replace(JSON_STRING_OR_NUMBER, (token) => {
      if (token.startsWith('"')) return JSON.stringify(this.mask(JSON.parse(token)));
      return this.mask(token) === MASK ? JSON.stringify(MASK) : token;
    });
  }

  /** Masks every text in some plain data. Any other object, such as a `Date`, is passed on as it is. */
  maskAll<T>(value: T): T {
    if (typeof value === "string") return this.mask(value) as T;
    if (Array.isArray(value)) return value.map((each: unknown) => this.maskAll(each)) as T;
    if (!isPlainObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [this.mask(key), this.maskAll(each)]),
    ) as T;
  }

  /** Changes `value` in place. Under a credential's field or in a secret table, every text is a secret. */
  #maskParsed(value: unknown, isSecret: boolean): unknown {
    if (typeof value === "string") return isSecret ? MASK : this.mask(value);
    if (Array.isArray(value)) return value.map((each) => this.#maskParsed(each, isSecret));
    if (!isPlainObject(value)) return value;
    const fields = value as Record<string, unknown>;
    let hasSecretKey = false;
    for (const key of Object.keys(fields)) {
      const field = fields[key];
      hasSecretKey ||= this.mask(key) !== key;
      if (typeof field !== "string" && typeof field !== "object") continue;
      const isCredential = typeof field === "string" && CREDENTIAL_FIELD.test(key);
      fields[key] = this.#maskParsed(field, isSecret || isCredential || SECRET_TABLE.test(key));
    }
    if (!hasSecretKey) return fields;
    return Object.fromEntries(Object.entries(fields).map(([key, each]) => [this.mask(key), each]));
  }
}

/** Whether a password is just what its service, account, database or project folder is called. */
function isPublicName(value: string, variable: string, env: NodeJS.ProcessEnv): boolean {
  if (!WORDS.test(value)) return false;
  const names = [
    ...variable.split("_"),
    ...(env.PWD ?? "").split(/[\\/]/),
    ...Object.entries(env).flatMap(([name, each = ""]) => (NAMES_SOMETHING.test(name) ? each : [])),
  ];
  return names.some((name) => name.toLowerCase() === value.toLowerCase());
}

/** How a secret reads as it is, inside JSON, inside a URL, and line by line, as a terminal prints a private key. */
function spellingsOf(secret: string): Set<string> {
  const lines = secret
    .split(/\r?\n/)
    .filter((line) => line.length >= SHORTEST_KEY_LINE && /^[\w+/=]+$/.test(line));
  const inJson = JSON.stringify(secret).slice(1, -1);
  const inUrl = encodeURIComponent(secret.toWellFormed());
  const spellings = new Set([secret, inJson, inUrl, ...lines]);
  try {
    const decoded = decodeURIComponent(secret);
    if (DISTINCTIVE.test(decoded)) spellings.add(decoded);
  } catch {
    // Its percent signs are its own, and no escapes.
  }
  return spellings;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function isPlainObject(value: unknown): value is object {
  return (
    typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}
