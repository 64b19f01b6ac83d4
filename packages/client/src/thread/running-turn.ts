// The shell around `turn/machine.ts`. It turns what happens into the machine's inputs, and performs
// its effects. What happens next, and how the turn ends, is decided there.
import { AsyncLocalStorage } from "node:async_hooks";
import { addAbortListener } from "node:events";
import { type AnswerFormat, answerFormat, type ScriptImages } from "@codex-harness/host-tools";
import type {
  AgentMessageDeltaNotification,
  RateLimitSnapshot,
  ServerNotification,
} from "@codex-harness/protocol";
import { abortable, within } from "../async.ts";
import { TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import type { Handlers } from "../connection/handlers.ts";
import type { AskedRequest, Subscription, TurnListener } from "../connection/router.ts";
import {
  busySubAgents,
  interruptTurn,
  stopLateTurn,
  stopLeftovers,
} from "../connection/stop-work.ts";
import { CodexError, type Failure, isLost, toFailure } from "../errors.ts";
import { newestTurn, newestWholeTurns } from "../history/turns.ts";
import type { ProviderSettings } from "../provider/provider-settings.ts";
import { ProviderWatch } from "../provider/provider-watch.ts";
import { timedOut } from "../rpc/requests.ts";
import { EventMasker } from "../turn/event-masker.ts";
import type { TurnEvent } from "../turn/events.ts";
import { type Input, toUserInput } from "../turn/input.ts";
import type { Action, Effect, Machine, TurnInput } from "../turn/machine-types.ts";
import { looksFinished, queued, soughtOf, step, takesSteers } from "../turn/machine.ts";
import { OpenTurn } from "../turn/open-turn.ts";
import type { TurnKind } from "../turn/progress.ts";
import { isPromptMethod, type RequestPrompt } from "../turn/prompts.ts";
import { malformed } from "../turn/receive.ts";
import type { Snapshot, Sought } from "../turn/reconcile.ts";
import { STEER_IN_DOUBT, Steers, turnEnded } from "../turn/steers.ts";
import { stoppedEnding, type Turn } from "../turn/turn.ts";
import { recoverTurn } from "./find-turn.ts";
import type { RunOptions } from "./options.ts";
import { turnResult } from "./turn-result.ts";

interface TurnPlan<Output> extends RunOptions<Output> {
  kind: TurnKind;
  /** The thread's turns that must end first. */
  earlier: Promise<unknown>[];
  provider: ProviderSettings;
  /** What the user must be told before the turn starts. */
  notices: string[];
  scriptImages: ScriptImages;
  /** Loads the thread again after a dropped socket. */
  reload(signal: AbortSignal): Promise<void>;
  /** Resolves with the params of the request that starts the turn. */
  prepare(signal: AbortSignal): Promise<object>;
  /** Runs after a turn that completed, before the next. */
  afterwards?: (() => Promise<unknown>) | undefined;
  restoreSettings(): Promise<void>;
}

type ActionOf<Name extends Action["action"]> = Extract<Action, { action: Name }>;

const START_METHODS = {
  message: "turn/start",
  review: "review/start",
  compaction: "thread/compact/start",
} as const;

/** Codex tells the model that a turn was interrupted on purpose, and the model might leave it at that. */
const CARRY_ON =
  "The interruption above was a connection failure, and not the user's wish. Go on with the request from where you were, without repeating what is done or mentioning the interruption.";

/** Made once, since every turn ends with a cancel and an error's stack is slow to take. */
const CANCELLED = new CodexError("internal", "The turn no longer waits for this.");

export class RunningTurn<Output> implements TurnListener {
  readonly handle: Turn<Output>;
  readonly handlers: Handlers | undefined;
  readonly #connection: Connection;
  readonly #subscription: Subscription;
  readonly #plan: TurnPlan<Output>;
  readonly #open: OpenTurn<Output> = new OpenTurn(() => void this.#checkForEnd().catch(() => {}));
  readonly #masker: EventMasker;
  readonly #steers: Steers = new Steers();
  readonly #watch: ProviderWatch;
  /** Handlers run in the async context that started the turn, not the one that opened the connection. */
  readonly #inCallerContext: <T>(work: () => T) => T = AsyncLocalStorage.snapshot();
  readonly #requests: Map<number, { asked: AskedRequest; reply(answer: unknown): void }> =
    new Map();
  readonly #abortListeners: Disposable[];
  /** These two cut short the effects that wait, when the machine says so. */
  readonly #cancel: AbortController = new AbortController();
  readonly #deadline: AbortController = new AbortController();
  #deadlineTimer: NodeJS.Timeout | undefined;
  #machine: Machine;
  /** Inputs that an effect gave rise to, which wait until the other effects of its step are done. */
  readonly #backlog: TurnInput[] = [];
  #stepping: boolean = false;
  #stepped: PromiseWithResolvers<void> | undefined;
  #deltaRun: AgentMessageDeltaNotification | undefined;
  #requestCount: number = 0;
  #format: AnswerFormat | undefined;
  #sent: { params: object; at: number; limits: RateLimitSnapshot | undefined } | undefined;

  constructor(connection: Connection, subscription: Subscription, plan: TurnPlan<Output>) {
    const { kind, signal, clientMessageId: clientId, waitForSubAgents = false } = plan;
    const { secrets, remote } = connection;
    const { threadId } = subscription;
    this.handlers = plan.handlers;
    this.#connection = connection;
    this.#subscription = subscription;
    this.#plan = plan;
    this.#machine = queued({ threadId, kind, clientId, waitForSubAgents, remote });
    this.#masker = new EventMasker(secrets, (event) => this.#open.log.append(event));
    this.#open.mask = (data) => secrets.maskAll(data);
    this.#watch = new ProviderWatch({
      connection,
      subscription,
      settings: plan.provider,
      turn: () => this.#machine,
      emit: (event) => this.#emit(event),
      onFailure: (failure) => this.dispatch(failure),
    });
    this.handle = this.#open.handle({
      steer: (input) => this.#steer(input),
      interrupt: async () => {
        this.#stop(undefined);
        await this.handle.result;
      },
    });
    this.#abortListeners = [addAbortListener(connection.signal, () => this.#closed())];
    if (signal)
      this.#abortListeners.push(addAbortListener(signal, () => this.#stop(signal.reason)));
    for (const message of plan.notices) this.#emit({ type: "notice", message, lasting: true });
    if (signal?.aborted) this.#stop(signal.reason);
    else void this.#prepare();
  }

  /** Deltas arrive in runs, hundreds to a read. Each run is joined, and takes one step of the machine. */
  notification(notification: ServerNotification, subAgent: string | undefined): void {
    const { method, params } = notification;
    if (method !== "item/agentMessage/delta" || subAgent || typeof params.delta !== "string")
      return this.dispatch({ type: "notification", notification, subAgent });
    const run = this.#deltaRun;
    if (run && run.itemId === params.itemId && run.turnId === params.turnId) {
      run.delta += params.delta;
      return;
    }
    this.#endDeltaRun();
    this.#deltaRun = { ...params };
    queueMicrotask(() => this.#endDeltaRun());
  }

  #endDeltaRun(): void {
    const params = this.#deltaRun;
    if (!params) return;
    this.#deltaRun = undefined;
    this.dispatch({
      type: "notification",
      notification: { method: "item/agentMessage/delta", params },
    });
  }

  dispatch(first: TurnInput): void {
    this.#endDeltaRun();
    if (this.#stepping) {
      this.#backlog.push(first);
      return;
    }
    this.#stepping = true;
    for (let input: TurnInput | undefined = first; input; input = this.#backlog.shift()) {
      for (const effect of this.#step(input)) {
        // Bad data in one effect must not cost the later ones, which may include the turn's end.
        try {
          if ("action" in effect) this.#perform(effect);
          else this.#emit(effect);
        } catch (error) {
          this.notice(malformed("message", error));
        }
      }
    }
    this.#stepping = false;
    this.#stepped?.resolve();
    this.#stepped = undefined;
  }

  /** An input that cannot be read is skipped, so that a later one can still end the turn. */
  #step(input: TurnInput): Effect[] {
    try {
      const [machine, effects] = step(this.#machine, input);
      this.#machine = machine;
      return effects;
    } catch (error) {
      // The machine waits for a snapshot, so it is told that Codex could not give one.
      if (input.type === "snapshot" && input.snapshots.length > 0)
        this.#backlog.unshift({ type: "snapshot", snapshots: [] });
      return [{ type: "notice", message: malformed("record", error) }];
    }
  }

  sought(): Sought {
    return soughtOf(this.#machine);
  }

  notice(message: string): void {
    this.#emit({ type: "notice", message });
  }

  answer(asked: AskedRequest): Promise<unknown> {
    const id = ++this.#requestCount;
    const { promise, resolve: reply } = Promise.withResolvers();
    this.#requests.set(id, { asked, reply });
    this.dispatch({ type: "request", id, fromSubAgent: asked.fromSubAgent });
    return promise;
  }

  #perform(effect: Action): unknown {
    const connection = this.#connection;
    const { threadId } = this.#subscription;
    switch (effect.action) {
      case "start":
        this.#subscription.turn = this;
        this.#watch.start();
        return this.#requestStart();
      case "observe":
        return this.#watch.see(effect.notification, effect.subAgent);
      case "delivered":
        return this.#steers.echoed(effect.clientId);
      case "ask":
        return this.#inCallerContext(() => this.#ask(effect.id));
      case "reply":
        this.#requests.get(effect.id)?.reply(effect.answer);
        return this.#requests.delete(effect.id);
      case "cancel":
        return this.#cancel.abort(CANCELLED);
      case "startDeadline":
        this.#deadlineTimer ??= setTimeout(() => this.#expire(), TIME.stop);
        return;
      case "clearDeadline":
        clearTimeout(this.#deadlineTimer);
        this.#deadlineTimer = undefined;
        return;
      case "interrupt":
        return interruptTurn(connection, threadId, effect.turnId, this.#deadline.signal).catch(
          (error: unknown) => this.#failed("interrupt", error),
        );
      case "stopLateTurn": {
        // A review runs under another id than the one in the reply.
        const turnId = this.#plan.kind === "message" ? effect.turnId : undefined;
        return stopLateTurn(connection, threadId, turnId).catch(() => {});
      }
      case "awaitSubAgents":
        return this.#awaitSubAgents();
      case "prepareRetry":
        return this.#prepareRetry();
      case "retry":
        return this.#requestStart();
      case "resendSteers":
        return this.#steers.resend((input, clientId) => this.#requestSteer(input, clientId));
      case "reconnected":
        return this.#watch.reconnected();
      case "claim":
        return connection.router.ownTurns.claim(effect.turnId);
      case "inquire":
        return this.#inquire().then((snapshots) => this.dispatch({ type: "snapshot", snapshots }));
      case "cleanUp":
        return this.#cleanUp(effect);
      case "finish":
        return this.#finish(effect);
    }
  }

  #emit(event: TurnEvent): void {
    this.#masker.push(this.#plan.scriptImages.restore(event));
  }

  #stop(reason: unknown): void {
    this.dispatch({ type: "stop", ending: stoppedEnding(reason) });
  }

  #expire(): void {
    const error = new CodexError(
      "timeout",
      `Codex did not confirm within ${TIME.stop / 1000} s that the turn had stopped. It may still be running: close the connection to end it.`,
    );
    this.dispatch({ type: "deadline", failure: toFailure(error) });
    this.#deadline.abort(error);
  }

  /** A lost connection is not reported here, since it reaches the machine as `dropped` or `closed`. */
  #failed(failedStep: "start" | "interrupt", error: unknown): void {
    if (!isLost(error))
      this.dispatch({ type: "failed", step: failedStep, failure: toFailure(error) });
  }

  #closed(): void {
    const { signal, unreachable } = this.#connection;
    const { reconnect, clientMessageId } = this.#plan;
    this.dispatch({
      type: "closed",
      loss: this.#machine.phase === "queued" ? unsent(signal.reason) : toFailure(signal.reason),
      canInquire: Boolean(reconnect && clientMessageId) && isLost(signal.reason) && !unreachable,
      hasPendingSteers: this.#steers.pending,
    });
  }

  async #prepare(): Promise<void> {
    const subscription = this.#subscription;
    const { signal } = this.#cancel;
    try {
      this.#format = answerFormat(this.#plan);
      await this.#waitForThread();
      if (subscription.dropped) {
        await this.#plan.reload(signal);
        await this.#waitForThread();
      }
      const params = { ...(await this.#plan.prepare(signal)), outputSchema: this.#format?.schema };
      signal.throwIfAborted();
      if (subscription.dropped) throw subscription.dropped;
      this.#sent = { params, at: Date.now(), limits: this.#connection.router.rateLimits };
      this.dispatch({ type: "ready", tokens: subscription.tokens });
    } catch (error) {
      this.dispatch({ type: "failed", step: "prepare", failure: unsent(error) });
    }
  }

  // `turn/start` on a busy thread would steer the running turn instead of starting one.
  async #waitForThread(): Promise<void> {
    if (this.#plan.earlier.length === 0 && this.#isThreadIdle()) return;
    const { signal } = this.#cancel;
    this.#emit({ type: "waiting", on: "thread" });
    await abortable(Promise.all(this.#plan.earlier), signal);
    await this.#connection.router.activity.until(() => this.#isThreadIdle(), signal);
  }

  #isThreadIdle(): boolean {
    return this.#connection.router.activity.of(this.#subscription.threadId).phase === "idle";
  }

  async #requestStart(): Promise<void> {
    const { request, requestTimeoutMs } = this.#connection;
    const { kind } = this.#plan;
    const { firstTurnId } = this.#machine.progress;
    const method = START_METHODS[kind];
    const isRetry = firstTurnId && kind === "message";
    const hasMessage = isRetry && this.#machine.reached !== "nothing";
    const params = {
      ...this.#sent?.params,
      ...(isRetry && { rootTurnId: firstTurnId }),
      ...(hasMessage && { input: [], clientUserMessageId: undefined }),
    };
    // Once sent it is never abandoned, since Codex would run the turn anyway.
    const options = { timeoutMs: Infinity, cancelIfUnsent: this.#cancel.signal };
    const accepted = request(method as "turn/start", params as never, options).then((reply) =>
      this.dispatch({ type: "accepted", turnId: kind === "compaction" ? "" : reply.turn.id }),
    );
    await within(accepted, requestTimeoutMs, () => timedOut(method, requestTimeoutMs)).catch(
      (error: unknown) => this.#failed("start", error),
    );
  }

  async #ask(id: number): Promise<void> {
    const { asked } = this.#requests.get(id) as { asked: AskedRequest };
    const { method, params, withdrawn: signal, respond } = asked;
    const waits = this.#plan.waitForAnswers && !asked.hasHandler;
    const prompt = { type: "request", method, params } as RequestPrompt;
    const answering = isPromptMethod(method)
      ? this.#open.ask(prompt, { signal, respond: waits ? undefined : respond })
      : respond(signal);
    this.dispatch({ type: "answer", id, answer: await answering.catch(() => undefined) });
  }

  async #steer(input: Input): Promise<{ delivered: Promise<boolean> }> {
    const parts = toUserInput(input);
    while (takesSteers(this.#machine) === "later" || this.#steers.resending) {
      this.#stepped ??= Promise.withResolvers();
      await (this.#steers.resending ?? this.#stepped.promise);
    }
    if (takesSteers(this.#machine) === "never") throw turnEnded();
    return this.#steers.send(input, (clientId) => this.#requestSteer(parts, clientId));
  }

  #requestSteer(input: Input, clientUserMessageId: string): Promise<unknown> {
    return this.#connection.request("turn/steer", {
      threadId: this.#subscription.threadId,
      expectedTurnId: this.#machine.progress.announcedId ?? "",
      input: toUserInput(input),
      clientUserMessageId,
    });
  }

  /** A finished answer must not wait for ever on one notification. Codex's record decides, never a timer. */
  async #checkForEnd(): Promise<void> {
    if (!looksFinished(this.#machine)) return;
    const { request, router } = this.#connection;
    const { threadId } = this.#subscription;
    const turn = await newestTurn(request, threadId);
    const isDone = turn?.id === this.#machine.progress.turnId && turn.status === "completed";
    if (isDone && looksFinished(this.#machine))
      router.notification({ method: "turn/completed", params: { threadId, turn } });
  }

  #hasBusySubAgents(): boolean {
    return busySubAgents(this.#connection, this.#subscription).length > 0;
  }

  async #awaitSubAgents(): Promise<void> {
    if (this.#hasBusySubAgents()) {
      this.#emit({ type: "waiting", on: "subAgents" });
      const { activity } = this.#connection.router;
      // If the wait is cancelled, the machine has moved on and ignores what follows.
      await activity.until(() => !this.#hasBusySubAgents(), this.#cancel.signal).catch(() => {});
    }
    this.dispatch({ type: "subAgentsIdle" });
  }

  async #prepareRetry(): Promise<void> {
    const { threadId } = this.#subscription;
    const { signal } = this.#cancel;
    await this.#checkMessages();
    let possible = true;
    if (this.#plan.kind === "message") {
      const content = [{ type: "input_text", text: CARRY_ON }];
      const items = [{ type: "message", role: "developer", content }];
      await this.#connection
        .request("thread/inject_items", { threadId, items }, { signal })
        .catch(() => (possible = false));
    }
    // Another client may have taken the thread meanwhile, and a start would steer its turn.
    this.dispatch({ type: "retryPrepared", possible: possible && this.#isThreadIdle() });
  }

  /** Reads Codex's record of an interrupted turn, if it may have a message that was never announced. */
  async #checkMessages(): Promise<void> {
    const { providerFailure, reached } = this.#machine;
    if (!this.#steers.pending && !(providerFailure && reached === "nothing")) return;
    const options = { signal: this.#deadline.signal, urgent: true };
    const newest = newestWholeTurns(this.#connection, this.#subscription.threadId, 1, options);
    const [turn] = await Array.fromAsync(newest).catch(() => []);
    if (turn) this.dispatch({ type: "stored", turn });
  }

  /** Asks, on another connection, what became of the turn. There is no snapshot if Codex cannot say. */
  async #inquire(): Promise<Snapshot[]> {
    const { threadId, wasStored } = this.#subscription;
    const signal = AbortSignal.any([this.#cancel.signal, AbortSignal.timeout(TIME.recovery)]);
    const sought = this.sought();
    // A first try counts only if Codex lists its message. Otherwise it is reverted, to be sent again.
    if (!sought.firstTurnId) sought.turnId = undefined;
    try {
      await using lease = await this.#plan.reconnect?.(signal);
      return lease ? [await recoverTurn(lease.codex, sought, { threadId, wasStored, signal })] : [];
    } catch {
      return [];
    }
  }

  async #cleanUp({ stopWork, checkMessages }: ActionOf<"cleanUp">): Promise<void> {
    const connection = this.#connection;
    const subAgentsWereBusy = this.#hasBusySubAgents();
    try {
      const work = { turn: () => this.#machine, since: this.#sent?.at ?? Date.now() };
      if (stopWork)
        await stopLeftovers(connection, this.#subscription, work, this.#deadline.signal);
      if (checkMessages) await this.#checkMessages();
      if (this.#machine.progress.ending?.status === "completed") await this.#plan.afterwards?.();
      // If this fails, the next turn carries the same change.
      await this.#plan.restoreSettings().catch(() => {});
    } catch (error) {
      // A connection that has ended leaves nothing to clean up, and Codex's own ending stands.
      if (!connection.signal.aborted)
        this.dispatch({ type: "failed", step: "cleanUp", failure: toFailure(error) });
    }
    this.dispatch({ type: "cleanedUp", subAgentsWereBusy });
  }

  async #finish({ ending, steersInDoubt }: ActionOf<"finish">): Promise<void> {
    const subscription = this.#subscription;
    clearTimeout(this.#deadlineTimer);
    for (const listener of this.#abortListeners) listener[Symbol.dispose]();
    this.#watch.stop();
    if (subscription.turn === this) {
      subscription.turn = undefined;
      this.#connection.router.withdrawRequests(subscription.threadId);
      this.#plan.scriptImages.forget();
    }
    for (const { call } of this.#machine.progress.tools.values())
      if (call.kind === "command") subscription.earlierCommands.add(call.id);
    if (steersInDoubt && this.#steers.pending) {
      this.#steers.presumeRead();
      this.#emit({ type: "notice", message: STEER_IN_DOUBT, lasting: true });
    }
    this.#masker.end();
    const result = await turnResult<Output>(this.#connection, {
      turn: this.#machine,
      ending,
      format: this.#format,
      undelivered: this.#steers.abandon(),
      earlierLimits: this.#sent?.limits,
      explain: (failure) => this.#watch.explain(failure),
    });
    this.#open.end(result);
  }
}

/** The failure of a turn that was never sent. */
function unsent(error: unknown): Failure {
  return { ...toFailure(error), ...(isLost(error) && { reached: "nothing" }) };
}
