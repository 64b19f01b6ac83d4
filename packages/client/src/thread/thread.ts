import { randomUUID } from "node:crypto";
import { ScriptImages, type AnyTool, toolHandler, usableTools } from "@codex-harness/host-tools";
import type { ReviewTarget, ThreadStartResponse, TurnStartParams } from "@codex-harness/protocol";
import { abortable, within } from "../async.ts";
import { LIMITS, TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import type { Handlers } from "../connection/handlers.ts";
import { requireLogin } from "../connection/login.ts";
import type { Subscription } from "../connection/router.ts";
import type { CodexWarning, WarningList } from "../connection/warnings.ts";
import { CodexError } from "../errors.ts";
import type { ProviderSettings } from "../provider/provider-settings.ts";
import { deferredTurn } from "../turn/deferred-turn.ts";
import { type Input, toUserInput } from "../turn/input.ts";
import { newestTurn } from "../history/turns.ts";
import { RunningTurn } from "./running-turn.ts";
import type { TurnKind } from "../turn/progress.ts";
import { stopSubAgents, stopThread } from "../connection/stop-work.ts";
import type { Turn } from "../turn/turn.ts";
import type { RunOptions, ThreadOptions, TurnSettings } from "./options.ts";
import type { ThreadSettings } from "./thread-settings.ts";

interface ThreadSetup
  extends
    Pick<ThreadOptions, "config" | "tools" | "handlers">,
    Pick<Subscription, "resume" | "earlierCommands"> {
  settings: ThreadSettings;
  warnings: WarningList;
  provider: ProviderSettings;
  usesOwnLogin: boolean;
  /** The developer instructions of a resume. */
  restated: string | undefined;
  resumed: boolean;
}

interface CompactionOptions extends Pick<RunOptions, "signal"> {
  /** Runs once Codex has completed the compaction. The thread's later turns wait for it too. */
  afterwards?: (() => Promise<unknown>) | undefined;
}

/** One conversation, open on one connection. Its turns run one at a time, in the order asked. */
export class Thread implements AsyncDisposable {
  readonly id: string;
  /** The model, provider and folder that the thread was opened with. */
  readonly model: string;
  readonly modelProvider: string;
  readonly cwd: string;
  /** Codex's own file of the thread, on the server's machine. An ephemeral thread has none. */
  readonly rolloutPath: string | undefined;
  readonly #connection: Connection;
  readonly #settings: ThreadSettings;
  readonly #warnings: WarningList;
  readonly #provider: ProviderSettings;
  readonly #subscription: Subscription;
  readonly #turns: Set<Turn<unknown>> = new Set();
  readonly #closed: PromiseWithResolvers<void> = Promise.withResolvers();
  readonly #reloadChecks: (() => Promise<void>)[] = [];
  /** Notices of the tools that were left out, which the first turn gives. */
  readonly #toolNotices: string[];
  readonly #scriptImages: ScriptImages;
  #closing: Promise<void> | undefined;
  #loginUnchecked: boolean;
  readonly #restated: string | undefined;
  #context: RunOptions["additionalContext"];

  constructor(connection: Connection, opened: ThreadStartResponse, setup: ThreadSetup) {
    this.id = opened.thread.id;
    this.model = opened.model;
    this.modelProvider = opened.modelProvider;
    this.cwd = opened.cwd;
    this.rolloutPath = opened.thread.path ?? undefined;
    this.#connection = connection;
    this.#settings = setup.settings;
    this.#warnings = setup.warnings;
    this.#provider = setup.provider;
    this.#loginUnchecked = setup.usesOwnLogin;
    this.#restated = setup.restated;
    this.#scriptImages = new ScriptImages(connection.request, setup.config);
    this.#toolNotices = usableTools(setup.tools ?? []).notices;
    this.#subscription = {
      threadId: this.id,
      ephemeral: opened.thread.ephemeral,
      handlers: handlersOf(setup, this.#scriptImages),
      subAgents: new Set(),
      earlierCommands: setup.earlierCommands,
      tokens: undefined,
      turn: undefined,
      wasStored: setup.resumed,
      unloaded: false,
      dropped: undefined,
      resume: setup.resume,
    };
    connection.router.add(this.#subscription, opened.thread.status?.type === "active");
  }

  get state(): "idle" | "running" | "closed" {
    if (this.#closing || this.#subscription.unloaded || this.#connection.signal.aborted)
      return "closed";
    return this.#turns.size > 0 ? "running" : "idle";
  }

  /** Whether Codex is running a turn on the thread, whoever started it. */
  get busy(): boolean {
    return this.#connection.router.activity.of(this.id).phase !== "idle";
  }

  /** False from a dropped socket until the next turn, which loads the thread again. */
  get loaded(): boolean {
    return this.state !== "closed" && !this.#subscription.dropped;
  }

  /** Whether a command that an earlier turn started is still running. Closing the thread ends it. */
  get hasBackgroundCommands(): boolean {
    return this.#subscription.earlierCommands.size > 0;
  }

  /** Resolves when `close` has finished. */
  get closed(): Promise<void> {
    return this.#closed.promise;
  }

  /** Starts a turn, after any earlier one. From here on, failure is a value in its `result`. */
  run<Output = undefined>(input: Input, options: RunOptions<Output> = {}): Turn<Output> {
    const named = { ...options, clientMessageId: options.clientMessageId ?? randomUUID() };
    return this.#enqueue("message", named, (signal) => this.#prepare(input, named, signal));
  }

  /** Runs Codex's own code review as a turn, whose `text` is the report. */
  review(
    target: ReviewTarget,
    options: Pick<RunOptions, "signal" | "handlers" | "waitForAnswers"> = {},
  ): Turn {
    return this.#enqueue("review", options, (signal) =>
      this.#prepareWithoutInput({ target }, signal),
    );
  }

  /** Compacts the conversation as a turn, so it never cuts into another. Its `compaction` events report on it. */
  compact(options: CompactionOptions = {}): Turn {
    return this.#enqueue("compaction", options, (signal) => this.#prepareWithoutInput({}, signal));
  }

  /** Changes the settings of the turns that start from now on. Those left out stay as they are. */
  configure(settings: TurnSettings): void {
    this.#settings.choose(settings);
  }

  /**
   * Runs later turns under a permission profile, until a sandbox is named. It may be one that the
   * thread's `config` defines. Rejects, and changes nothing, if Codex does not take it.
   */
  usePermissions(profile: string): Promise<void> {
    return this.#settings.chooseProfile(profile);
  }

  /**
   * Codex saves a profile's id with the thread, and a client that lacks the profile then cannot
   * resume it. This saves the configured sandbox instead, until the next turn. `close` does it too.
   */
  async releasePermissions(): Promise<void> {
    if (this.#subscription.ephemeral || this.#subscription.unloaded || this.busy) return;
    await this.#settings.releaseProfile().catch(() => {});
  }

  /**
   * Calls `listener` with each warning about the set-up that the thread runs in: at once with those
   * so far, and with new ones until the function returned is called.
   */
  onWarning(listener: (warning: CodexWarning) => void): () => void {
    return this.#warnings.watch(listener);
  }

  /** Adds a check for whenever the thread is loaded again. While one rejects, its turns fail. */
  afterReload(check: () => Promise<void>): void {
    this.#reloadChecks.push(check);
  }

  /** Resolves once no turn runs on the thread, whoever started it. */
  async untilIdle(signal?: AbortSignal): Promise<void> {
    const { router, signal: lifetime } = this.#connection;
    await router.activity.until(
      () => !this.busy,
      signal ? AbortSignal.any([signal, lifetime]) : lifetime,
    );
  }

  /** Stops whatever runs on the thread, even a turn that another client, or a dead one, started. */
  async interrupt(): Promise<void> {
    await Promise.all([...this.#turns].map((turn) => turn.interrupt()));
    const deadline = AbortSignal.timeout(TIME.stop);
    await stopThread(this.#connection, this.id, deadline);
    await stopSubAgents(this.#connection, this.#subscription, deadline, "anyone's");
  }

  /**
   * Makes the turn that is running on the thread this client's, as when the client that started it
   * has died. The thread's tools and handlers then answer its requests, those that wait included.
   */
  async takeOver(): Promise<void> {
    const { request, router } = this.#connection;
    const turn = await newestTurn(request, this.id);
    if (turn?.status !== "inProgress") return;
    for (const turnId of [turn.id, turn.rootTurnId ?? turn.id]) router.ownTurns.claim(turnId);
  }

  /** Stops this client's work on the thread and lets Codex unload it, which frees it for other processes. */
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
    await stopSubAgents(this.#connection, this.#subscription, AbortSignal.timeout(TIME.stop)).catch(
      () => {},
    );
    await this.releasePermissions();
    await Promise.allSettled(
      [...this.#subscription.subAgents, this.id].map((threadId) =>
        request("thread/unsubscribe", { threadId }, { timeoutMs: TIME.close }),
      ),
    );
    router.remove(this.#subscription);
    this.#closed.resolve();
  }

  async #reload(signal: AbortSignal): Promise<void> {
    const { request, router } = this.#connection;
    const subscription = this.#subscription;
    const { dropped } = subscription;
    const { thread } = await abortable(subscription.resume(request, this.id), signal);
    router.add(subscription, thread.status?.type === "active");
    await this.#settings.applyProfile();
    for (const check of this.#reloadChecks) await abortable(check(), signal);
    subscription.unloaded = false;
    if (subscription.dropped === dropped) subscription.dropped = undefined;
  }

  async #prepare(
    input: Input,
    options: RunOptions<unknown>,
    signal: AbortSignal,
  ): Promise<TurnStartParams> {
    const content = {
      input: toUserInput(input),
      additionalContext: this.#withInstructions(options.additionalContext),
      clientUserMessageId: options.clientMessageId,
    };
    await this.#requireLogin(signal);
    return { ...(await this.#settings.forTurn(options)), ...content };
  }

  // Codex holds back a resume's instructions until the next compaction, but adds a named entry to the
  // conversation whenever it changes.
  #withInstructions(given: RunOptions["additionalContext"]): RunOptions["additionalContext"] {
    if (!this.#restated) return given;
    this.#context = given ?? this.#context;
    const value = `These replace any earlier developer instructions.\n\n${this.#restated}`;
    return { ...this.#context, developer_instructions: { kind: "application", value } };
  }

  // These requests take no settings, and the thread was opened with no sandbox of its own.
  async #prepareWithoutInput(params: object, signal: AbortSignal): Promise<object> {
    await this.#requireLogin(signal);
    await this.#connection
      .request("thread/settings/update", await this.#settings.forTurn({}), { signal })
      .catch((error: unknown) => {
        if (!(error instanceof CodexError && error.kind === "unsupported")) throw error;
      });
    return { threadId: this.id, ...params };
  }

  async #requireLogin(signal: AbortSignal): Promise<void> {
    const renewing = this.#connection.login.renew?.();
    // The old token may still do. If not, Codex asks for a new one.
    if (renewing) await within(abortable(renewing, signal), TIME.renewal, () => {}).catch(() => {});
    if (this.#loginUnchecked)
      await requireLogin(this.#connection.request, this.#connection.codexHome, signal);
    this.#loginUnchecked = false;
  }

  #enqueue<Output>(
    kind: TurnKind,
    options: RunOptions<Output>,
    prepare: (signal: AbortSignal) => Promise<object>,
  ): Turn<Output> {
    if (this.#closing)
      throw new CodexError(
        "invalid",
        `Thread ${this.id} is closed. Resume it to run another turn.`,
      );
    if (this.#turns.size >= LIMITS.turnsWaiting) {
      const message = `Thread ${this.id} has ${LIMITS.turnsWaiting} turns waiting already. Let some end first.`;
      return deferredTurn(() => Promise.reject(new CodexError("limit", message)));
    }
    const turn = new RunningTurn(this.#connection, this.#subscription, {
      ...options,
      kind,
      provider: this.#provider,
      prepare,
      notices: this.#toolNotices.splice(0),
      reload: (signal) => this.#reload(signal),
      handlers: handlersOf(options, this.#scriptImages),
      scriptImages: this.#scriptImages,
      earlier: [...this.#turns].map(({ result }) => result),
      restoreSettings: () => this.#settings.restore(),
    }).handle;
    this.#turns.add(turn);
    void turn.result.then(() => this.#turns.delete(turn));
    return turn;
  }
}

function handlersOf(
  {
    tools,
    handlers,
  }: {
    tools?: readonly AnyTool[] | undefined;
    handlers?: Handlers | undefined;
  },
  images: ScriptImages,
): Handlers {
  return { ...handlers, ...(tools && { "item/tool/call": toolHandler(tools, images) }) };
}
