/** A variable whose name holds one of these words, in any case, is taken to be a secret. */
export const SECRET_WORDS: readonly string[] = ["KEY", "TOKEN", "SECRET", "PASSWORD"];

const SECRET_NAME = new RegExp(SECRET_WORDS.join("|"), "i");
const CREDENTIAL_FIELD =
  /^(apiKey|accessToken|sessionToken|secretAccessKey|experimental_bearer_token|authorization)$/i;

/** The tables of Codex's config in which a secret can go by any name. */
const SECRET_TABLE = /(^|\.)(env|http_headers|query_params|set|mcp_servers|model_providers)(\.|$)/;

/** Shorter values are words and numbers that would match ordinary text. */
const SHORTEST_SECRET = 8;

/** The secrets that one connection knows of, to keep out of its errors and its wire tap. */
export class Secrets {
  readonly #values: Set<string> = new Set();

  add(value: string | undefined): void {
    const secret = value?.replace(/^(Bearer|Basic) /i, "");
    if (secret && secret.length >= SHORTEST_SECRET) this.#values.add(secret);
  }

  addEnvironment(env: NodeJS.ProcessEnv): void {
    for (const [name, value] of Object.entries(env)) if (SECRET_NAME.test(name)) this.add(value);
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
    return JSON.parse(json, (field, value) => {
      if (SECRET_TABLE.test(field)) return maskAllText(value);
      if (typeof value !== "string") return value;
      return CREDENTIAL_FIELD.test(field) ? "[redacted]" : this.mask(value);
    });
  }

  mask(text: string): string {
    let masked = text;
    for (const secret of this.#values) masked = masked.replaceAll(secret, "[redacted]");
    return masked;
  }
}

function maskAllText(table: unknown): unknown {
  return JSON.parse(JSON.stringify(table), (_, value) =>
    typeof value === "string" ? "[redacted]" : value,
  );
}
