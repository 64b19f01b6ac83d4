import type {
  SandboxMode,
  SandboxPolicy,
  ThreadStartResponse,
  TurnStartParams,
} from "@codex-harness/protocol";
import { TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import type { Handlers } from "../connection/handlers.ts";
import type { Route } from "../connection/router.ts";
import { CodexError } from "../errors.ts";
import { type Tool, toolHandler } from "../tools.ts";
import { type Input, toUserInput } from "../turn/input.ts";
import { RunningTurn } from "../turn/running-turn.ts";
import { stopSubAgents } from "../turn/stop-work.ts";
import type { RunOptions, Turn } from "../turn/turn.ts";
import { jsonSchemaOf } from "../zod.ts";
import type { ThreadOptions, TurnSettings } from "./options.ts";

interface ThreadSetup extends ThreadOptions {
  sandboxPolicies: Record<SandboxMode, SandboxPolicy>;
  checkLogin: ((signal: AbortSignal) => Promise<void>) | undefined;
}

/** One conversation, open on one connection. Its turns run one at a time, in the order asked. */
export class Thread implements AsyncDisposable {
  readonly id: string;
  /** The model, provider and folder that the thread was opened with. */
  readonly model: string;
  readonly modelProvider: string;
  readonly cwd: string;
  readonly #connection: Connection;
  readonly #opened: ThreadStartResponse;
  readonly #setup: ThreadSetup;
  readonly #route: Route;
  readonly #turns: Set<Turn<unknown>> = new Set();
  /** The settings that a turn has overridden, which Codex would otherwise keep. */
  readonly #overridden: Set<string> = new Set();
  readonly #closed: PromiseWithResolvers<void> = Promise.withResolvers();
  #closing: Promise<void> | undefined;

  constructor(connection: Connection, opened: ThreadStartResponse, setup: ThreadSetup) {
    this.id = opened.thread.id;
    this.model = opened.model;
    this.modelProvider = opened.modelProvider;
    this.cwd = opened.cwd;
    this.#connection = connection;
    this.#opened = opened;
    // Codex keeps the folder, and takes 2 ms over each turn that names it again.
    this.#setup = { ...setup, cwd: undefined };
    this.#route = {
      threadId: this.id,
      handlers: handlersOf(setup),
      subAgents: new Set(),
      earlierCommands: new Set(),
      tokens: undefined,
      turn: undefined,
      unloaded: false,
    };
    connection.router.add(this.#route, opened.thread.status?.type === "active");
  }

  get state(): "idle" | "running" | "closed" {
    if (this.#closing || this.#route.unloaded || this.#connection.signal.aborted) return "closed";
    return this.#turns.size > 0 ? "running" : "idle";
  }

  /** Resolves when `close` has finished. */
  get closed(): Promise<void> {
    return this.#closed.promise;
  }

  /** Starts a turn, after any earlier one. From here on, failure is a value in its `result`. */
  run<Output = undefined>(input: Input, options: RunOptions<Output> = {}): Turn<Output> {
    if (this.#closing)
      throw new CodexError(
        "invalid",
        `Thread ${this.id} is closed. Resume it to run another turn.`,
      );
    const turn = new RunningTurn(this.#connection, this.#route, {
      ...options,
      handlers: handlersOf(options),
      earlier: [...this.#turns].map(({ result }) => result),
      prepare: async (signal) => {
        const params = this.#paramsFor(input, options);
        await this.#setup.checkLogin?.(signal);
        this.#setup.checkLogin = undefined;
        return params;
      },
    });
    this.#turns.add(turn);
    void turn.result.then(() => this.#turns.delete(turn));
    return turn;
  }

  /** Stops the thread's work and lets Codex unload it, which frees it for other processes. */
  close(): Promise<void> {
    return (this.#closing ??= this.#close());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #close(): Promise<void> {
    const { request, router } = this.#connection;
    await Promise.all([...this.#turns].map((turn) => turn.interrupt()));
    // A connection that is gone or stuck has nothing left to release.
    await stopSubAgents(this.#connection, this.#route, AbortSignal.timeout(TIME.stop)).catch(
      () => {},
    );
    await Promise.allSettled(
      [...this.#route.subAgents, this.id].map((threadId) =>
        request("thread/unsubscribe", { threadId }, { timeoutMs: TIME.close }),
      ),
    );
    router.remove(this.#route);
    this.#closed.resolve();
  }

  #paramsFor(input: Input, options: RunOptions<unknown>): TurnStartParams {
    const opened = this.#opened;
    const setting = <Key extends keyof TurnSettings>(
      key: Key,
      atOpening: TurnSettings[Key],
    ): TurnSettings[Key] => {
      if (options[key] !== undefined) this.#overridden.add(key);
      return [
        options[key],
        this.#setup[key],
        this.#overridden.has(key) ? atOpening : undefined,
      ].find((value) => value !== undefined);
    };
    const sandbox = setting("sandbox", undefined);
    const restoredSandbox = this.#overridden.has("sandbox") ? opened.sandbox : undefined;
    if (sandbox && !this.#setup.sandboxPolicies[sandbox]) {
      throw new CodexError(
        "invalid",
        `"${sandbox}" is not a sandbox. Use ${Object.keys(this.#setup.sandboxPolicies).join(", ")}.`,
      );
    }
    return {
      threadId: this.id,
      input: toUserInput(input),
      cwd: setting("cwd", opened.cwd),
      model: setting("model", opened.model),
      effort: setting("effort", opened.reasoningEffort ?? undefined),
      approvalPolicy: setting("approvalPolicy", opened.approvalPolicy),
      approvalsReviewer: setting("approvalsReviewer", opened.approvalsReviewer),
      serviceTier: setting("serviceTier", opened.serviceTier ?? null),
      sandboxPolicy: sandbox ? this.#setup.sandboxPolicies[sandbox] : restoredSandbox,
      additionalContext: options.additionalContext,
      clientUserMessageId: options.clientMessageId,
      outputSchema: options.output && jsonSchemaOf(options.output),
    };
  }
}

function handlersOf({
  tools,
  handlers,
}: {
  tools?: readonly Tool[] | undefined;
  handlers?: Handlers | undefined;
}): Handlers {
  return { ...handlers, ...(tools && { "item/tool/call": toolHandler(tools) }) };
}
