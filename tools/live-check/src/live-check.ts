import { randomInt } from "node:crypto";
import { mkdtempDisposable, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Codex, CodexError, connect, type ErrorKind, messageOf } from "@codex-harness/client";
import { openLiveSession } from "./live-session.ts";
import { SESSION_STEPS } from "./session-steps.ts";
import type { Step } from "./step.ts";
import { THREAD_STEPS } from "./thread-steps.ts";

const STEPS = [...THREAD_STEPS, ...SESSION_STEPS];

export interface LiveOptions {
  signal?: AbortSignal | undefined;
  model?: string | undefined;
  stepMs: number;
}

export interface Finding {
  name: string;
  status: "pass" | "FAIL" | "skip";
  detail: string;
  cure?: string;
}

const CURES: Partial<Record<ErrorKind, string>> = {
  auth: 'Log in with "pnpm start login".',
  quota: "Wait until the usage limit lifts, or use another account.",
  overloaded: "The service is busy. Try again in a few minutes.",
  connection: "Check the network, and any proxy or base URL in Codex's config.toml.",
  timeout: "Check the network, or allow more seconds with --timeout.",
};

/** Runs each step on the Codex home of the environment, and leaves no thread or file behind. */
export async function* liveCheck(options: LiveOptions): AsyncGenerator<Finding> {
  const { signal } = options;
  await using folder = await mkdtempDisposable(join(await realpath(tmpdir()), "codex-live-"));
  await using codex = await connect({ signal }).catch((error: unknown) => {
    throw new Error(`Codex did not start: ${messageOf(error)}`, { cause: error });
  });
  yield { name: "codex", status: "pass", detail: `${codex.version}, home ${codex.codexHome}` };

  for (const [index, step] of STEPS.entries()) {
    const finding = await tryStep(step, codex, folder.path, options);
    signal?.throwIfAborted();
    yield finding;
    if (index === 0 && finding.status === "FAIL") {
      for (const { name } of STEPS.slice(1)) yield { name, status: "skip", detail: "needs a turn" };
      return;
    }
  }
}

async function tryStep(
  { name, cure, run }: Step,
  codex: Codex,
  cwd: string,
  { model, stepMs, signal: stop }: LiveOptions,
): Promise<Finding> {
  const signal = AbortSignal.any([AbortSignal.timeout(stepMs), ...(stop ? [stop] : [])]);
  try {
    const detail = await run({
      cwd,
      signal,
      word: `heron${randomInt(1e5, 1e6)}`,
      openSession: () => openLiveSession({ cwd, session: name, model, signal }),
      openThread: (options) =>
        codex.startThread({
          ...options,
          cwd,
          model,
          // Codex stores nothing of such a thread, even if this process is killed.
          ephemeral: true,
          // Whatever the user's config says, so that an approval is needed and comes to us.
          sandbox: "read-only",
          approvalPolicy: "on-request",
          approvalsReviewer: "user",
        }),
    });
    return { name, status: "pass", detail };
  } catch (error) {
    const particular = error instanceof CodexError ? CURES[error.kind] : undefined;
    return { name, status: "FAIL", detail: messageOf(error), cure: particular ?? cure };
  }
}
