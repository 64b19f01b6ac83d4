// Tells secrets from ordinary values, by their names and by their shapes.
import { existsSync } from "node:fs";
import { isAbsolute, parse } from "node:path";

/** A secret, with the text around it where only that tells it from an ordinary word. */
export interface Found {
  secret: string;
  before?: string;
  after?: string;
}

/** These also end longer words, as in `PGPASSWORD` and `APIKEY`. */
const SECRET_WORD =
  /SECRET(?!AR)|PASS(WORD(?!LESS)|WD|PHRASE|CODE)|(KEY|TOKEN|CREDENTIAL)S?\d*$|^((SSH|DB|PG)?PASS|PWD|PW|PAT|AUTH|AUTHORIZATION|CREDS|COOKIE|JWT|BEARER|WEBHOOK)\d*$/;
const ORDINARY_WORD = /^(MON|DON|TUR|TURN|HOC|JOC|WHIS|HOT|VAL)KEYS?$/;
/** Names that hold a secret's word, and whose values are never one. */
const ORDINARY_NAME =
  /^(GIT_CONFIG_KEY_\d+|XDG_SESSION_COOKIE)$|(^|_)(PUBLIC|PUB|PUBLISHABLE|SORT|PARTITION|CACHE|PROJECT)_KEY$/;
/** A name that ends like this says something about a secret, as `TOKEN_URL` and `SSH_AUTH_SOCK` do. */
const DESCRIPTION =
  /_(FILE|PATH|DIR|HOME|SOCK|SOCKET|URL|URI|ENDPOINT|HOST|PORT|DOMAIN|REGION|NAME|USER|USERNAME|EMAIL|TYPE|MODE|METHOD|PROVIDER|BACKEND|STORE|HELPER|COMMAND|CMD|FORMAT|ALGORITHM|VERSION|PREFIX|LENGTH|SIZE|LIMIT|TTL|TIMEOUT|EXPIRY|EXPIRATION|ENABLED|MS|SECONDS|ISSUER|AUDIENCE|SCOPES?|ALIAS|ARN|VAULT|RING|MANAGER|PROJECT|SOURCE|POLICY|PROVIDERS|HASHER|MODEL|DEPLOYMENT|BETA)$/;
/** Such a key identifies a ticket, a job or a row, unless its value looks generated. */
const IDENTIFIER =
  /(^|_)(ISSUE|TICKET|STEP|PLAN|BUILD|JOB|OBJECT|PRIMARY|FOREIGN|ROUTING|IDEMPOTENCY)_KEY$/;
/** Alone, `AUTH` and its like name a subject, as in `AUTH_AUDIENCE`. They name a secret at the end. */
const SUBJECT = /^(AUTH|AUTHORIZATION|COOKIE|JWT|WEBHOOK|PASS)$/;

/** Every variable is judged as a connection opens, and these two dismiss most of them cheaply. */
const MAY_NAME_SECRET = /secret|pass|key|token|cred|pw|pat(?!h)|auth|cookie|jwt|bearer|webhook/i;
const MAY_HOLD_SECRET = /[@= ]|["']:|[\w-]{23}/;

const SWITCH = /^(true|false|yes|no|on|off|none|null|[01])$/i;
/** Every JDK ships its public certificates in a store with this password, and builds name it in their options. */
const JAVA_STORE_PASSWORD = "changeit";
const KEY_FILE = /^[\w@:./\\-]+\.(json|pem|key|pub|crt|p8|p12|pfx|jks|keystore|ya?ml|toml|txt)$/;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY/;
const ISSUED_TOKEN =
  /\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-)(?=[\w-]{0,200}\d)[\w-]{20,}/g;
const URL_LOGIN = /:\/\/([^\s/:@]*)(?::([^\s/]+))?@(?=([\w.:/-]{0,300}))/g;
const HTTP_LOGIN = /\b(?:Bearer|Basic) +([\w.~+/=-]{8,})/gi;
/** `password=x` in a query or a connection string, `"token": "x"` in JSON, and `--api-key x`. */
const NAMED_VALUE =
  /(?<![\w.-])(?:([\w.-]+)["']?(?:=|: ?)|(--[\w-]+) )(?=(?:"([^"]+)"|'([^']+)'|([^\s"'&;,]{1,4096})))/g;

/** The secrets in a variable or a header: its whole value, or the parts of it that are credentials. */
export function secretsIn(name: string, given: string): Found[] {
  const value = given.trim();
  if (!value || name === "PWD") return [];
  const parts = secretsInText(value);
  const isWhole = PRIVATE_KEY.test(value) || isNamedSecret(name, value);
  const found = isWhole ? [{ secret: value }, ...parts] : parts;
  if (found.length === 0 || !isPath(value)) return found;
  // A command line starts with a path too, and its options may hold a secret.
  return / --?\w/.test(value) ? parts : [];
}

/** The credentials inside a URL, a connection string, a command line or a piece of JSON. */
export function secretsInText(text: string): Found[] {
  const found: Found[] = [];
  if (!MAY_HOLD_SECRET.test(text)) return found;
  // A branch such as `sk-1234-fix-the-login-page` starts as a token does.
  for (const [secret] of text.matchAll(ISSUED_TOKEN))
    if (looksRandom(secret) || /[A-Z]/.test(secret)) found.push({ secret });
  for (const [, user = "", password, location = ""] of text.matchAll(URL_LOGIN)) {
    if (password) found.push({ secret: password, before: `${user}:`, after: "@" });
    // One that only repeats the name of the user, the host or the database is an ordinary word elsewhere.
    const isName = password === user || location.split(/[/:?]/).includes(password ?? "");
    if (password && (!isName || looksRandom(password))) found.push({ secret: password });
    if (looksRandom(user)) found.push({ secret: user });
  }
  for (const [, secret = ""] of text.matchAll(HTTP_LOGIN))
    if (/[\d=]|[a-z][A-Z]/.test(secret) || /authorization/i.test(text)) found.push({ secret });
  for (const [label, key, flag, ...values] of text.matchAll(NAMED_VALUE)) {
    const name = key ?? flag ?? "";
    const secret = values.find(Boolean) ?? "";
    // A script names a variable where its secret would be, and `LS_COLORS` has an entry `*.key`.
    if (/^[$-]|^(bearer|basic)\b|^\d{1,3}(:|$)/i.test(secret) || isPath(secret)) continue;
    // CI puts commit messages in variables, and `auth: implement login` is prose.
    if (/\w: $/.test(label) && /^[A-Z]?[a-z]+[.!?]?$/.test(values[2] ?? "")) continue;
    if (secret === JAVA_STORE_PASSWORD) continue;
    // Among a program's options, a key is more often one of a keyboard's or of a table's.
    const isPlainKey = /keys?$/i.test(name) && !/api|access|account|secret/i.test(name);
    // A word in the middle of a name, as in ssh's `StrictHostKeyChecking`, only gives its subject.
    const isCredential =
      isNamedSecret(name, secret) &&
      (SECRET_WORD.test(wordsOf(name).findLast((word) => /\D/.test(word)) ?? "") ||
        /SECRET|PASSW/i.test(name) ||
        looksRandom(secret));
    if (isPlainKey ? looksRandom(secret) : isCredential) found.push({ secret });
  }
  return found;
}

/** Whether a text has a long run of mixed letters and digits, as a generated secret does. */
export function looksRandom(text: string): boolean {
  const runs = text.match(/[a-z\d]{16,}/gi) ?? [];
  return runs.some((run) => /\d/.test(run) && /[a-z]/i.test(run));
}

/** Some services put their secret in a header of any name. It is then one word of letters and digits. */
export function secretsInHeader(name: string, value: string): Found[] {
  const isOpaque =
    /^(?=.*\d)(?=.*[a-z])[\w.~+-]{12,}=*$/i.test(value) &&
    !DESCRIPTION.test(`_${wordsOf(name).join("_")}`);
  return isOpaque ? [{ secret: value }] : secretsIn(name, value);
}

function isNamedSecret(name: string, value: string): boolean {
  if (!MAY_NAME_SECRET.test(name)) return false;
  const words = wordsOf(name).filter((word) => !ORDINARY_WORD.test(word));
  const joined = words.join("_");
  if (SWITCH.test(value) || ORDINARY_NAME.test(joined)) return false;
  if (/TOKENS(_|$)/.test(joined) && /^\d+$/.test(value)) return false;
  const isSecretWord = (word: string, index: number): boolean =>
    SECRET_WORD.test(word) && (!SUBJECT.test(word) || !/^[A-Z]{3}/.test(words[index + 1] ?? ""));
  if (words.some(isSecretWord) && !DESCRIPTION.test(joined) && !IDENTIFIER.test(joined))
    return true;
  return /KEY|TOKEN|SECRET|PASSWORD|WEBHOOK/.test(joined) && looksRandom(value);
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toUpperCase()
    .split(/[^A-Z\d]+/)
    .filter(Boolean);
}

/** A key in base64 can start with a slash too, so an absolute path must start in a folder that exists. */
function isPath(value: string): boolean {
  if (/^(~|\.\.?)\//.test(value) || KEY_FILE.test(value)) return true;
  if (!isAbsolute(value)) return false;
  const { root } = parse(value);
  const [first] = value.slice(root.length).split(/[\\/]/, 1);
  return Boolean(first) && existsSync(root + first);
}
