import { StoreError } from "@codex-harness/database";

export class LeaseLostError extends StoreError {
  constructor(session: string) {
    super(`This process no longer holds the session "${session}", so it cannot change it.`);
  }
}

export class HolderSilentError extends StoreError {
  constructor(session: string, pid: number) {
    super(
      `Process ${pid} has the session "${session}", and does not answer. It may be suspended. Let it continue or end it, then try again.`,
    );
  }
}
