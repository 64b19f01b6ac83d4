import type { ChatgptAuthTokensRefreshResponse as Tokens } from "@codex-harness/protocol";
import { TIME } from "../budgets.ts";

/**
 * A server's ChatGPT token. Codex asks for a new one after a refusal, waits 10 s, and then asks
 * again. A refresh token can be spent only once, so all who ask share one refresh, however slow.
 */
export class TokenKeeper {
  readonly #source: (options: { refresh: boolean }) => Promise<Tokens>;
  #expiresAt: number = Infinity;
  #refreshing: Promise<Tokens> | undefined;

  constructor(source: (options: { refresh: boolean }) => Promise<Tokens>) {
    this.#source = source;
  }

  async first(): Promise<Tokens> {
    return this.#note(await this.#source({ refresh: false }));
  }

  refresh(): Promise<Tokens> {
    return (this.#refreshing ??= Promise.resolve(this.#source({ refresh: true }))
      .then((tokens) => this.#note(tokens))
      .finally(() => (this.#refreshing = undefined)));
  }

  get expiresSoon(): boolean {
    return this.#expiresAt - Date.now() < TIME.tokenMargin;
  }

  #note(tokens: Tokens): Tokens {
    const expiresAt = expiryOf(tokens.accessToken);
    // A source that has nothing newer is not asked again until the service refuses the token.
    this.#expiresAt = expiresAt === this.#expiresAt ? Infinity : expiresAt;
    return tokens;
  }
}

function expiryOf(jwt: string): number {
  const claims = Buffer.from(jwt.split(".")[1] ?? "", "base64url").toString();
  return Number(/"exp":\s*(\d+)/.exec(claims)?.[1] ?? Infinity) * 1000;
}
