// What asks a running command to stop.
import { CodexError, messageOf } from "@codex-harness/client";
import { EXIT } from "./exit.ts";
import { hangUpStops } from "./hang-up.ts";
import { stopWaitingForReaders } from "./stdout.ts";

export function stopOnSignals(stop: () => void): void {
  let signalled = false;
  for (const signal of ["SIGINT", "SIGTERM", ...(hangUpStops ? ["SIGHUP"] : [])]) {
    process.on(signal, () => {
      if (signalled) process.exit(EXIT.interrupted);
      signalled = true;
      stopWaitingForReaders();
      stop();
    });
  }
}

export function onStrayError(listener: (error: CodexError) => void): void {
  process.on("uncaughtException", (error) => {
    const message = `An error was left unhandled, most likely by a plugin: ${messageOf(error)}`;
    listener(new CodexError("internal", message));
  });
}

/** Aborted by a signal or a stray error. */
export function stopper(): AbortController {
  const stop = new AbortController();
  stop.signal.addEventListener("abort", stopWaitingForReaders);
  stopOnSignals(() => stop.abort());
  onStrayError((error) => stop.abort(error));
  return stop;
}
