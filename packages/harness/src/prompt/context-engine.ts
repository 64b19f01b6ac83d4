import { messageOf } from "@codex-harness/client";
import { abortable, within } from "@codex-harness/client/internal";
import type { TranscriptRecord } from "@codex-harness/transcript-mirror";
import { TIME } from "../settings/budgets.ts";
import type { Assembly, ContextEngine } from "./instructions.ts";

const step = <T>(name: string, work: () => T | Promise<T>): Promise<T> =>
  within(
    Promise.resolve().then(work),
    TIME.engineStep,
    () => new Error(`${name} took over ${TIME.engineStep} ms`),
  );

/** Runs the hosts' context engines, so that a session's steps never overlap. */
export class EngineRunner {
  readonly #maintenance: Map<string, Promise<void>> = new Map();

  async assemble(
    engine: ContextEngine | undefined,
    turn: { session: string; prompt: string },
    signal: AbortSignal,
    notice: (message: string) => void,
  ): Promise<Assembly> {
    if (!engine) return {};
    try {
      await abortable(Promise.resolve(this.#maintenance.get(turn.session)), signal);
      return (
        (await abortable(
          step("assemble", () => engine.assemble?.(turn)),
          signal,
        )) ?? {}
      );
    } catch (error) {
      signal.throwIfAborted();
      notice(`The context engine failed, so this turn goes without it: ${messageOf(error)}`);
      return {};
    }
  }

  afterTurn(engine: ContextEngine | undefined, session: string, records: TranscriptRecord[]): void {
    if (!engine) return;
    const done = step("ingest", () => engine.ingest?.({ session, records }))
      .then(() => step("afterTurn", () => engine.afterTurn?.({ session })))
      .then(
        () => {},
        (error: unknown) =>
          process.emitWarning(`The context engine failed after a turn: ${messageOf(error)}`),
      )
      .finally(() => this.#maintenance.delete(session));
    this.#maintenance.set(session, done);
  }

  async settled(): Promise<void> {
    await Promise.all(this.#maintenance.values());
  }
}
