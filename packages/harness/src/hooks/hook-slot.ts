import { AsyncLocalStorage } from "node:async_hooks";
import type { HookContext, HookName, RelayHooks } from "@codex-harness/hook-relay";

type AnyHook = (event: never, context: HookContext) => unknown;

/** A thread's hooks are installed once, and outlive its turns. Each turn fills this slot with its own. */
export class HookSlot {
  #turn: { hooks: RelayHooks; ended: AbortSignal; inContext: <T>(work: () => T) => T } | undefined;

  /** Hooks that call the current turn's. Between turns they throw, which refuses the tool. */
  hooks(names: readonly HookName[]): RelayHooks {
    const forward =
      (name: HookName): AnyHook =>
      (event, { signal }) => {
        if (!this.#turn) throw new Error("the turn that could allow this has ended");
        const { hooks, ended, inContext } = this.#turn;
        return inContext(() => hooks[name]?.(event, { signal: AbortSignal.any([signal, ended]) }));
      };
    return Object.fromEntries(names.map((name) => [name, forward(name)]));
  }

  /** `hooks` run in the caller's async context, where the gateway keeps a turn's authority. */
  fill(hooks: RelayHooks): Disposable {
    const end = new AbortController();
    this.#turn = { hooks, ended: end.signal, inContext: AsyncLocalStorage.snapshot() };
    return {
      [Symbol.dispose]: () => {
        this.#turn = undefined;
        end.abort();
      },
    };
  }
}
