import { hash } from "node:crypto";
import type { Approval } from "./approval.ts";

export interface MemoryOptions {
  /** How long an `allow-always` holds. By default one hour. */
  rememberMs?: number | undefined;
  /** How many are kept, the oldest going first. By default 1,000. */
  rememberCount?: number | undefined;
}

/** The calls that a person has allowed for good. Any difference but the call's id is another call. */
export class Memory {
  readonly #expiries: Map<string, number> = new Map();
  readonly #ms: number;
  readonly #count: number;

  constructor({ rememberMs = 60 * 60_000, rememberCount = 1000 }: MemoryOptions) {
    this.#ms = rememberMs;
    this.#count = rememberCount;
  }

  has(scope: string, approval: Approval): boolean {
    return (this.#expiries.get(keyOf(scope, approval)) ?? 0) > Date.now();
  }

  add(scope: string, approval: Approval): void {
    const key = keyOf(scope, approval);
    this.#expiries.delete(key);
    this.#expiries.set(key, Date.now() + this.#ms);
    for (const oldest of this.#expiries.keys().take(Math.max(0, this.#expiries.size - this.#count)))
      this.#expiries.delete(oldest);
  }
}

function keyOf(scope: string, { toolCallId: _, ...call }: Approval): string {
  return hash("sha256", JSON.stringify([scope, call]));
}
