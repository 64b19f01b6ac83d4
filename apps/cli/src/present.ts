import { type Failure, messageOf, type Turn, type TurnResult } from "@codex-harness/client";
import { EXIT } from "./exit.ts";
import { showNews, showProgress } from "./progress.ts";
import { print } from "./stdout.ts";
import { complain, escapeCharacter, printable } from "./terminal.ts";

export interface Presentation {
  json: boolean;
  progress: boolean;
  session: string;
  cwd: string;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Shows a turn as it runs, then its result. A signal, a reader that left or a crash stops the turn. */
export async function present(
  turn: Turn,
  { json, progress, session, cwd }: Presentation,
): Promise<TurnResult> {
  let fault: Failure | undefined;
  const abandon = (message?: string): void => {
    if (message) fault ??= { kind: "internal", message };
    void turn.interrupt();
  };
  const output = async (text: string): Promise<void> => {
    const error = await print(text);
    if (error)
      abandon(error.code === "EPIPE" ? undefined : `Cannot write to stdout: ${error.message}.`);
  };
  const outcome = (result: TurnResult): TurnResult =>
    fault ? { ...result, status: "failed", error: fault } : result;
  stopOnSignals(() => abandon());
  process.on("uncaughtException", (error) =>
    abandon(`An error was left unhandled, most likely by a plugin: ${messageOf(error)}`),
  );

  const images: string[] = [];
  for await (const event of turn) {
    if (event.type === "media") images.push(event.path);
    // Waiting for the write lets unread deltas merge, instead of piling up behind a slow reader.
    if (json) await output(jsonLine(event));
    else {
      if (progress) showProgress(event, cwd);
      showNews(event, cwd);
    }
  }
  const { status, text, threadId = null, turnId, usage, error } = outcome(await turn.result);
  // A turn that only drew has its files for a reply.
  const reply = text || images.join("\n");
  if (json)
    await output(
      jsonLine({ type: "result", status, text, images, threadId, turnId, session, usage, error }),
    );
  else if (status === "completed" && reply)
    await output(
      `${process.stdout.isTTY ? printable(reply) : reply}${reply.endsWith("\n") ? "" : "\n"}`,
    );

  const result = outcome(await turn.result);
  if (result.status !== "completed") complain(result.error?.message ?? "Interrupted.");
  return result;
}

export function stopOnSignals(stop: () => void): void {
  let signalled = false;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      if (signalled) process.exit(EXIT.interrupted);
      signalled = true;
      stop();
    });
  }
}

// JSON may hold these characters raw, but many line readers, Node's included, break lines at them.
export function jsonLine(value: object): string {
  return `${JSON.stringify(value).replace(/[\u0085\u2028\u2029]/g, escapeCharacter)}\n`;
}
