import type { ChatgptAuthTokensRefreshResponse as Tokens } from "@codex-harness/protocol";
import { TIME } from "../budgets.ts";
import { CodexError, messageOf } from "../errors.ts";

/**
 * A server's ChatGPT token. Codex asks for a new one after a refusal, waits 10 s, and then asks
 * again. A refresh token can be spent only once, so all who ask share one refresh, however slow.
 */
export class TokenKeeper {
  readonly #source: (options: { refresh: boolean }) => Promise<Tokens>;
  #expiresAt: number = Infinity;
  #refreshing: Promise<Tokens> | undefined;
  #failure: { error: unknown; at: number } | undefined;

  constructor(source: (options: { refresh: boolean }) => Promise<Tokens>) {
    this.#source = source;
  }

  first(): Promise<Tokens> {
    return this.#fetch(false);
  }

  refresh(): Promise<Tokens> {
    const failure = this.#failure;
    if (failure && Date.now() - failure.at < TIME.failedRefresh)
      return Promise.reject(failure.error);
    return (this.#refreshing ??= this.#fetch(true).finally(() => (this.#refreshing = undefined)));
  }

  /** The user may have signed in again since a refresh failed. */
  forgetFailure(): void {
    this.#failure = undefined;
  }

  get expiresSoon(): boolean {
    return this.#expiresAt - Date.now() < TIME.tokenMargin;
  }

  async #fetch(refresh: boolean): Promise<Tokens> {
    try {
      return this.#trackExpiry(await this.#source({ refresh }));
    } catch (cause) {
      const error =
        cause instanceof CodexError ? cause : new CodexError("auth", messageOf(cause), { cause });
      this.#failure = { error, at: Date.now() };
      throw error;
    }
  }

  #trackExpiry(tokens: Tokens): Tokens {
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
