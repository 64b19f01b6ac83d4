import { messageOf } from "@codex-harness/client";
import type { ThreadBinding, ThreadDetails } from "./binding.ts";

interface Parts {
  /** What the store has now. */
  stored: ThreadBinding | undefined;
  store(binding: ThreadBinding): void;
  notice(message: string): void;
}

/** A session's binding while its thread is checked out. It is written only if something differs. */
export class BindingKeeper {
  readonly #parts: Parts;
  #binding: ThreadBinding;
  #stored: string;
  #failed: boolean = false;

  constructor(binding: ThreadBinding, parts: Parts) {
    this.#binding = binding;
    this.#parts = parts;
    this.#stored = JSON.stringify(parts.stored);
  }

  get details(): ThreadDetails {
    return this.#binding.details;
  }

  update(change: Partial<ThreadDetails>): void {
    this.#merge(change);
    const next = JSON.stringify(this.#binding);
    if (next !== this.#stored) this.#parts.store(this.#binding);
    this.#stored = next;
  }

  note(change: Partial<ThreadDetails>): void {
    // Each try at a locked store would hold the turn up again.
    if (this.#failed) return this.#merge(change);
    try {
      this.update(change);
    } catch (error) {
      this.#failed = true;
      this.#parts.notice(`The session's state could not be saved: ${messageOf(error)}`);
    }
  }

  /** Tries once more to store what `note` could not. */
  flush(): void {
    if (!this.#failed) return;
    this.#failed = false;
    this.note({});
  }

  #merge(change: Partial<ThreadDetails>): void {
    this.#binding = { ...this.#binding, details: { ...this.details, ...change } };
  }
}
