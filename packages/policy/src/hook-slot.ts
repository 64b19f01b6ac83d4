import { AsyncLocalStorage } from "node:async_hooks";
import type { Tool } from "@codex-harness/client";
import type { HookContext, HookName, RelayHooks } from "@codex-harness/hook-relay";

type AnyHook = (event: never, context: HookContext) => unknown;

/** What a turn answers the relay with. */
export interface TurnCallbacks {
  hooks: RelayHooks;
  servedTool?: Tool | undefined;
}

interface CurrentTurn {
  callbacks: TurnCallbacks;
  end: AbortController;
  runInContext: <T>(work: () => T) => T;
}

/** A thread's hooks are installed once, and outlive its turns. Each turn fills this slot with its own. */
export class HookSlot {
  #turn: CurrentTurn | undefined;

  /** Hooks that call the current turn's. Between turns they throw, which refuses the tool. */
  forwardingHooks(names: readonly HookName[]): RelayHooks {
    const forward =
      (name: HookName): AnyHook =>
      (event, context) =>
        this.#inTurn(context.signal, ({ hooks }, signal) => hooks[name]?.(event, { signal }));
    return Object.fromEntries(names.map((name) => [name, forward(name)]));
  }

  /** A tool that calls the current turn's served tool, or else the one that was declared. */
  forwardingTool(declared: Tool): Tool {
    return {
      ...declared,
      call: (args, context) =>
        this.#inTurn(context.signal, ({ servedTool = declared }, signal) =>
          servedTool.call(args, { ...context, signal }),
        ),
    };
  }

  /** The callbacks run in the caller's async context, where a host may keep a turn's authority. */
  fill(callbacks: TurnCallbacks): Disposable {
    const turn = {
      callbacks,
      end: new AbortController(),
      runInContext: AsyncLocalStorage.snapshot(),
    };
    this.#turn = turn;
    return {
      [Symbol.dispose]: () => {
        if (this.#turn === turn) this.#turn = undefined;
        turn.end.abort();
      },
    };
  }

  #inTurn<T>(signal: AbortSignal, work: (callbacks: TurnCallbacks, signal: AbortSignal) => T): T {
    const turn = this.#turn;
    if (!turn) throw new Error("the turn that could allow this has ended");
    return turn.runInContext(() =>
      work(turn.callbacks, AbortSignal.any([signal, turn.end.signal])),
    );
  }
}
