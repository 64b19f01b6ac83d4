import { AsyncLocalStorage } from "node:async_hooks";
import { addAbortListener } from "node:events";
import {
  type AnswerFormat,
  answerFormat,
  parseOutput,
  type ScriptImages,
} from "@codex-harness/host-tools";
import type { RateLimitSnapshot, Turn as StoredTurn } from "@codex-harness/protocol";
import { abortable, within } from "../async.ts";
import { TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import type { Route, Snapshot } from "../connection/router.ts";
import { CodexError, type Failure, isLost, toFailure } from "../errors.ts";
import type { ProviderSettings } from "../provider/provider-settings.ts";
import { ProviderWatch, type Verdict } from "../provider/provider-watch.ts";
import { resetTimeOf } from "../provider/reset-time.ts";
import { EventMasker } from "../turn/event-masker.ts";
import { replyText } from "../turn/answer.ts";
import { OpenTurn } from "../turn/open-turn.ts";
import type { TurnEvent } from "../turn/events.ts";
import { Feed } from "../turn/feed.ts";
import { hasMessage } from "./find-turn.ts";
import { type Input, toUserInput } from "../turn/input.ts";
import { inquire } from "../turn/inquire.ts";
import { newestTurn, newestWholeTurns } from "../turn/newest-turn.ts";
import { stoppedEnding } from "../turn/outcome.ts";
import { unfinishedTools } from "../turn/reduce.ts";
import { requestStart } from "../turn/request-start.ts";
import { prepareRetry } from "../turn/retry-turn.ts";
import type { TurnKind, TurnState } from "../turn/state.ts";
import { STEER_IN_DOUBT, Steers, turnEnded } from "../turn/steers.ts";
import { storedEvents } from "../turn/stored-events.ts";
import {
  busySubAgents,
  interruptTurn,
  stopLeftovers,
  stopThread,
} from "../connection/stop-work.ts";
import type { Ending, RunOptions, Turn, TurnResult } from "../turn/turn.ts";

interface TurnPlan<Output> extends RunOptions<Output> {
  /** The thread's turns that must end first. */
  earlier: Promise<unknown>[];
  kind: TurnKind;
  provider: ProviderSettings;
  /** What the user must be told before the turn starts. */
  notices: string[];
  scriptImages: ScriptImages;
  /** Runs after a turn that completed, before the next. */
  afterwards?: (() => Promise<unknown>) | undefined;
  /** Loads the thread again after a dropped socket. */
  reload(signal: AbortSignal): Promise<void>;
  /** Resolves with the params of the request that starts the turn. */
  prepare(signal: AbortSignal): Promise<object>;
  /** Runs after a turn that Codex accepted and ended, before the next. */
  tidy(): Promise<void>;
}

/** One turn from its caller's side: it waits for its place, starts, and is seen to its one ending. */
export class RunningTurn<Output> {
  readonly handle: Turn<Output>;
  readonly #connection: Connection;
  readonly #route: Route;
  readonly #plan: TurnPlan<Output>;
  readonly #open: OpenTurn<Output> = new OpenTurn(() => void this.#checkForEnd().catch(() => {}));
  readonly #steers: Steers = new Steers();
  readonly #masker: EventMasker;
  readonly #feed: Feed;
  readonly #watch: ProviderWatch;
  /** Aborts when the caller stops the turn. */
  readonly #stop: AbortController = new AbortController();
  /** Aborts when the caller stops the turn or the connection ends. */
  readonly #halt: AbortController = new AbortController();
  /** Aborts when Codex has had long enough to confirm a stop, or no longer can. */
  readonly #stopDeadline: AbortController = new AbortController();
  /** Resolves when the provider has been waited for long enough. */
  #verdict: PromiseWithResolvers<Verdict> = Promise.withResolvers();
  /** Acts on that verdict. Steers wait for it. */
  #cuttingOff: Promise<void> | undefined;
  /** The interrupt of Codex's current turn, once it is sent. */
  #interruption: Promise<void> | undefined;
  #format: AnswerFormat | undefined;
  #sentAt: number | undefined;
  #limitsAtStart: RateLimitSnapshot | undefined;

  constructor(connection: Connection, route: Route, plan: TurnPlan<Output>) {
    this.#connection = connection;
    this.#route = route;
    this.#plan = plan;
    this.#masker = new EventMasker(connection.secrets, (event) => this.#open.log.append(event));
    this.#feed = new Feed({
      kind: plan.kind,
      route,
      clientId: plan.clientMessageId,
      emit: (event) => this.#emit(event),
      echoed: (clientId) => this.#steers.echoed(clientId),
      observe: (notification, subAgent) => this.#watch.see(notification, subAgent),
    });
    this.#watch = new ProviderWatch({
      connection,
      route,
      settings: plan.provider,
      feed: this.#feed,
      onVerdict: (verdict, subAgent) => this.#takeVerdict(verdict, subAgent),
    });
    this.#open.mask = (data) => connection.secrets.maskAll(data);
    this.handle = this.#open.handle({
      steer: (input) => this.steer(input),
      interrupt: () => this.interrupt(),
    });
    void this.#run().then((result) => this.#open.end(result));
  }

  get #state(): TurnState {
    return this.#feed.state;
  }

  async steer(input: Input): Promise<{ delivered: Promise<boolean> }> {
    const parts = toUserInput(input);
    if (this.#cuttingOff) await this.#cuttingOff.catch(() => {});
    await this.#feed.announced;
    if (this.#state.ending || this.#halt.signal.aborted) throw turnEnded();
    return this.#steers.send(input, (clientId) => this.#requestSteer(parts, clientId));
  }

  #requestSteer(input: Input, clientUserMessageId: string): Promise<unknown> {
    return this.#connection.request("turn/steer", {
      threadId: this.#route.threadId,
      expectedTurnId: this.#state.announcedId ?? "",
      input: toUserInput(input),
      clientUserMessageId,
    });
  }

  async interrupt(): Promise<void> {
    this.#stopFor(undefined);
    await this.handle.result;
  }

  #stopFor(reason: unknown): void {
    this.#stop.abort(reason);
    this.#halt.abort(this.#stop.signal.reason);
  }

  async #run(): Promise<TurnResult<Output>> {
    const { signal } = this.#plan;
    const lifetime = this.#connection.signal;
    if (signal?.aborted) this.#stopFor(signal.reason);
    using _caller = signal && addAbortListener(signal, () => this.#stopFor(signal.reason));
    using _connection = addAbortListener(lifetime, () => {
      this.#halt.abort(lifetime.reason);
      this.#stopDeadline.abort(lifetime.reason);
    });
    let ending: Ending;
    for (const message of this.#plan.notices)
      this.#emit({ type: "notice", message, lasting: true });
    try {
      this.#format = answerFormat(this.#plan);
      await this.#waitForThread();
      if (this.#route.dropped) {
        await this.#plan.reload(this.#halt.signal);
        await this.#waitForThread();
      }
      const params = await this.#plan.prepare(this.#halt.signal);
      ending = await this.#play({ ...params, outputSchema: this.#format?.schema });
    } catch (error) {
      ending = await this.#endingAfter(error);
    }
    return await this.#conclude(ending);
  }

  async #endingAfter(error: unknown): Promise<Ending> {
    const stop = this.#stop.signal;
    if (stop.aborted && error === stop.reason) return stoppedEnding(error);
    const failure = toFailure(error);
    if (!this.#sentAt)
      return {
        status: "failed",
        error: isLost(error) ? { ...failure, reached: "nothing" } : failure,
      };
    if (error !== this.#connection.signal.reason) return { status: "failed", error: failure };
    const { reconnect, clientMessageId } = this.#plan;
    // A steer that was still waiting may have given the model more to say.
    const finished = this.#state.ending ?? (this.#feed.looksFinished && !this.#steers.pending);
    const askable = isLost(error) && !this.#connection.unreachable();
    let snapshots: Snapshot[] = [];
    if (!finished && askable && reconnect && clientMessageId) {
      this.#emit({ type: "waiting", on: "connection" });
      const { threadId, wasStored } = this.#route;
      snapshots = await inquire(
        reconnect,
        { threadId, clientMessageId, wasStored },
        this.#stop.signal,
      );
    }
    this.#feed.catchUp(snapshots, failure, this.#connection.remote)();
    return this.#state.ending as Ending;
  }

  /** A finished answer must not wait for ever on one notification. Codex's record decides, never a timer. */
  async #checkForEnd(): Promise<void> {
    if (!this.#feed.looksFinished) return;
    const { request, router } = this.#connection;
    const { threadId } = this.#route;
    const turn = await newestTurn(request, threadId);
    if (this.#feed.looksFinished && turn?.id === this.#state.turnId && turn.status === "completed")
      router.notification({ method: "turn/completed", params: { threadId, turn } });
  }

  // `turn/start` on a busy thread would steer the running turn instead of starting one.
  async #waitForThread(): Promise<void> {
    const { router } = this.#connection;
    const idle = (): boolean => router.activity.of(this.#route.threadId).phase === "idle";
    if (this.#plan.earlier.length === 0 && idle()) return;
    this.#open.log.append({ type: "waiting", on: "thread" });
    await abortable(Promise.all(this.#plan.earlier), this.#halt.signal);
    await router.activity.until(idle, this.#halt.signal);
  }

  async #play(params: object): Promise<Ending> {
    const halted = this.#halt.signal;
    halted.throwIfAborted();
    this.#connection.signal.throwIfAborted();
    if (this.#route.dropped) throw this.#route.dropped;
    let timer: NodeJS.Timeout | undefined;
    using _halt = addAbortListener(halted, () => {
      timer = setTimeout(() => this.#stopDeadline.abort(stopUnconfirmed()), TIME.stop);
    });
    this.#route.turn = {
      handlers: this.#plan.handlers,
      waitsForAnswers: this.#plan.waitForAnswers === true,
      ask: (prompt, options) => this.#open.ask(prompt, options),
      inCallerContext: AsyncLocalStorage.snapshot(),
      notification: (notification, subAgent) => this.#feed.receive(notification, subAgent),
      notice: (message) => this.#emit({ type: "notice", message }),
      dropped: () => {
        this.#watch.disconnected();
        this.#emit({ type: "waiting", on: "connection" });
      },
      catchUp: (snapshots, loss) => {
        this.#watch.reconnected();
        this.#emit({
          type: "waiting",
          on: this.#state.ending ? "subAgents" : this.#state.waitingOn,
        });
        const wasUnconfirmed = !this.#state.turnId;
        const settle = this.#feed.catchUp(snapshots, toFailure(loss), true);
        // The reply that would have made the turn ours was lost.
        if (wasUnconfirmed && this.#state.turnId)
          this.#connection.router.ownTurns.claim(this.#state.turnId);
        return settle;
      },
    };
    try {
      this.#sentAt = Date.now();
      this.#limitsAtStart = this.#connection.router.rateLimits;
      this.#feed.willStart();
      this.#watch.start();
      await this.#start(params);
      const ending = await this.#endOrStop(params);
      const abandoned = ending.status === "failed" && this.#plan.waitForSubAgents;
      const stopped = halted.aborted || ending.status === "interrupted";
      if ((stopped || abandoned) && !this.#connection.signal.aborted) {
        const turn = { feed: this.#feed, since: this.#sentAt ?? Date.now() };
        await stopLeftovers(this.#connection, this.#route, turn, this.#stopDeadline.signal);
      }
      if (stopped && this.#steers.pending) await this.#checkSteers().catch(() => {});
      if (ending.status === "completed") await this.#plan.afterwards?.();
      // If this fails, the next turn carries the same change.
      await this.#plan.tidy().catch(() => {});
      return ending;
    } finally {
      clearTimeout(timer);
      this.#watch.stop();
      this.#route.turn = undefined;
      this.#connection.router.withdrawRequests(this.#route.threadId);
    }
  }

  async #start(params: object): Promise<void> {
    const { threadId } = this.#route;
    const deadline = this.#stopDeadline.signal;
    try {
      this.#feed.started(
        await requestStart(this.#connection, threadId, this.#plan.kind, params, deadline),
      );
    } catch (error) {
      // Codex may have had the request. Catching up will tell.
      if (!isLost(error)) throw error;
    }
  }

  async #endOrStop(params: object): Promise<Ending> {
    const halted = this.#halt.signal;
    const noSubAgents = (): boolean => busySubAgents(this.#connection, this.#route).length === 0;
    try {
      while (!this.#state.ending) {
        const next = Promise.race([this.#feed.ended, this.#verdict.promise]);
        const verdict = await abortable(next, halted);
        if (verdict) await (this.#cuttingOff = this.#cutOff(verdict, params));
      }
      if (
        this.#plan.waitForSubAgents &&
        this.#state.ending.status === "completed" &&
        !noSubAgents()
      ) {
        this.#emit({ type: "waiting", on: "subAgents" });
        await this.#connection.router.activity.until(noSubAgents, halted);
      }
      return this.#state.ending;
    } catch (error) {
      this.#connection.signal.throwIfAborted();
      if (!halted.aborted) throw error;
    }
    await this.#interruptInCodex();
    const finishedFirst = this.#state.ending?.status === "completed" && noSubAgents();
    return finishedFirst ? { status: "completed" } : stoppedEnding(halted.reason);
  }

  // Sent before `turn/started`, an interrupt is refused and the turn runs on. Sent twice, Codex
  // 0.154 never answers.
  async #interruptInCodex(): Promise<void> {
    const deadline = this.#stopDeadline.signal;
    await abortable(this.#feed.announced, deadline);
    const { ended } = this.#feed;
    const { ending, announcedId = "" } = this.#state;
    if (ending) return;
    const { threadId } = this.#route;
    this.#interruption ??= interruptTurn(this.#connection, threadId, announcedId, deadline);
    await abortable(Promise.race([ended, this.#interruption.then(() => ended)]), deadline);
  }

  #takeVerdict(verdict: Verdict, subAgent: string | undefined): void {
    // Codex starts no turn on a sub-agent for us, and a new reviewer would repeat the first one's calls.
    const cannotRetry =
      subAgent ?? (this.#plan.kind === "review" && this.#feed.reached === "tools");
    if (verdict.type === "retry" && cannotRetry)
      this.#emit({ type: "notice", message: `${this.#silenceSoFar()} Waiting as long again.` });
    else if (subAgent) void this.#abandonSubAgent(subAgent, verdict.failure);
    else this.#verdict.resolve(verdict);
  }

  #silenceSoFar(): string {
    return `The model's provider has sent nothing for ${this.#plan.provider.silenceMs / 1000} s.`;
  }

  async #abandonSubAgent(threadId: string, failure: Failure): Promise<void> {
    const { message } = await this.#watch.explain(failure);
    this.#emit({ type: "notice", message: `A sub-agent was stopped. ${message}`, lasting: true });
    await stopThread(this.#connection, threadId, AbortSignal.timeout(TIME.stop)).catch(() => {});
  }

  /** Interrupts Codex's turn, and none of its commands. The turn then fails, or goes on in a new one. */
  async #cutOff({ type, failure }: Verdict, params: object): Promise<void> {
    this.#feed.givingUp = true;
    await within(this.#interruptInCodex(), TIME.stop, stopUnconfirmed);
    // It may have ended by itself just then.
    if (this.#state.ending?.status !== "interrupted") return;
    this.#feed.end({ status: "failed", error: failure });
    const inDoubt = this.#steers.pending || this.#feed.reached === "nothing";
    const stored = inDoubt ? await this.#checkSteers().catch(() => undefined) : undefined;
    if (type === "giveUp") return;

    const { threadId } = this.#route;
    const { kind, turnId, firstTurnId = turnId } = this.#state;
    const firstTry = {
      threadId,
      kind,
      params,
      turnId: firstTurnId,
      hasMessage:
        this.#feed.reached !== "nothing" ||
        (stored !== undefined && hasMessage(stored, this.#plan.clientMessageId)),
    };
    const again = await prepareRetry(this.#connection, firstTry, this.#halt.signal).catch(() => {});
    this.#halt.signal.throwIfAborted();
    // Another client may have taken the thread meanwhile, and a start would steer its turn.
    if (!again || this.#connection.router.activity.of(threadId).phase !== "idle") return;
    this.#emit({ type: "notice", message: `${this.#silenceSoFar()} Trying once more.` });
    this.#verdict = Promise.withResolvers();
    this.#interruption = undefined;
    this.#feed.willRetry();
    await this.#start(again);
    await abortable(this.#feed.announced, this.#halt.signal);
    await this.#steers.resend((input, clientId) => this.#requestSteer(input, clientId));
  }

  /** Stopped at just the wrong moment, Codex stores a message and never announces it. */
  async #checkSteers(): Promise<StoredTurn | undefined> {
    const [turn] = await Array.fromAsync(
      newestWholeTurns(this.#connection, this.#route.threadId, 1, {
        signal: this.#stopDeadline.signal,
      }),
    );
    if (turn?.id !== this.#state.turnId) return turn;
    const items = turn.items.filter(
      ({ type, id }) => type === "userMessage" && !this.#feed.knows(id),
    );
    for (const item of items)
      if (item.type === "userMessage") this.#steers.echoed(item.clientId ?? "");
    for (const event of storedEvents(this.#route.threadId, { ...turn, items }))
      if (event.type === "input") this.#emit(event);
    return turn;
  }

  #emit(event: TurnEvent): void {
    this.#masker.push(this.#plan.scriptImages.restore(event));
  }

  async #conclude(ending: Ending): Promise<TurnResult<Output>> {
    // With no word of its end from Codex, as after an unconfirmed Stop, the turn may read on.
    if (this.#steers.pending && (this.#feed.lostSight || !this.#state.ending)) {
      this.#steers.presumeRead();
      this.#emit({ type: "notice", message: STEER_IN_DOUBT, lasting: true });
    }
    this.#feed.end(ending);
    const { answer, usage, firstTurnId, turnId, tools } = this.#state;
    for (const { call } of tools.values())
      if (call.kind === "command") this.#route.earlierCommands.add(call.id);
    for (const event of unfinishedTools(this.#state)) this.#emit(event);
    this.#masker.end();
    if (this.#sentAt) this.#plan.scriptImages.forget();
    const schema = this.#format?.checker;
    // Two JSON values, joined, would be no JSON at all.
    const text = this.#format ? this.#format.restore(answer?.text ?? "") : replyText(this.#state);
    const outcome =
      schema && ending.status === "completed" ? await parseOutput(schema, text) : ending;
    const error = outcome.error && this.#forCaller(await this.#watch.explain(outcome.error));
    const { secrets } = this.#connection;
    const facts = {
      text: this.#format ? secrets.maskJson(text) : secrets.mask(text),
      ...("output" in outcome && { output: secrets.maskAll(outcome.output) }),
      usage,
      undelivered: this.#steers.abandon(),
      threadId: this.#route.threadId,
      turnId: firstTurnId ?? (turnId || undefined),
    };
    return { ...outcome, ...(error && { error }), ...facts } as TurnResult<Output>;
  }

  #forCaller(failure: Failure): Failure {
    const { secrets, router, remote, env } = this.#connection;
    const resetsAt =
      failure.kind === "quota" &&
      resetTimeOf({
        message: failure.message,
        limits: router.rateLimits === this.#limitsAtStart ? undefined : router.rateLimits,
        sameTimeZone: !remote && env.TZ === process.env.TZ,
        now: new Date(),
      });
    return { ...failure, message: secrets.mask(failure.message), ...(resetsAt && { resetsAt }) };
  }
}

function stopUnconfirmed(): CodexError {
  const cure = "It may still be running: close the connection to end it.";
  return new CodexError(
    "timeout",
    `Codex did not confirm within ${TIME.stop / 1000} s that the turn had stopped. ${cure}`,
  );
}
