import { AsyncLocalStorage } from "node:async_hooks";
import type { Tool } from "@codex-harness/client";
import type { HookContext, HookName, RelayHooks } from "@codex-harness/hook-relay";

type AnyHook = (event: never, context: HookContext) => unknown;

interface Occupant {
  hooks: RelayHooks;
  dispatcher: Tool;
}

/** A thread's hooks are installed once, and outlive its turns. Each turn fills this slot with its own. */
export class HookSlot {
  #turn: (Occupant & { ended: AbortSignal; inContext: <T>(work: () => T) => T }) | undefined;

  /** Hooks that call the current turn's. Between turns they throw, which refuses the tool. */
  hooks(names: readonly HookName[]): RelayHooks {
    const forward =
      (name: HookName): AnyHook =>
      (event, context) =>
        this.#inTurn(context.signal, ({ hooks }, signal) => hooks[name]?.(event, { signal }));
    return Object.fromEntries(names.map((name) => [name, forward(name)]));
  }

  /** Likewise for the dispatcher, where it is served by the relay. */
  dispatcher(declared: Tool): Tool {
    return {
      ...declared,
      call: (args, context) =>
        this.#inTurn(context.signal, ({ dispatcher }, signal) =>
          dispatcher.call(args, { ...context, signal }),
        ),
    };
  }

  /** What is given runs in the caller's async context, where the gateway keeps a turn's authority. */
  fill(occupant: Occupant): Disposable {
    const end = new AbortController();
    this.#turn = { ...occupant, ended: end.signal, inContext: AsyncLocalStorage.snapshot() };
    return {
      [Symbol.dispose]: () => {
        this.#turn = undefined;
        end.abort();
      },
    };
  }

  #inTurn<T>(signal: AbortSignal, work: (turn: Occupant, signal: AbortSignal) => T): T {
    const turn = this.#turn;
    if (!turn) throw new Error("the turn that could allow this has ended");
    return turn.inContext(() => work(turn, AbortSignal.any([signal, turn.ended])));
  }
}
