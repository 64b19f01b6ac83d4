import { AsyncLocalStorage } from "node:async_hooks";
import { addAbortListener } from "node:events";
import type { RateLimitSnapshot } from "@codex-harness/protocol";
import { abortable } from "../async.ts";
import { TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import type { Route, Snapshot } from "../connection/router.ts";
import { CodexError, type Failure, isLost, toFailure } from "../errors.ts";
import { resetTimeOf } from "../provider/reset-time.ts";
import { replyText } from "./answer.ts";
import { EventQueue } from "./event-queue.ts";
import type { TurnEvent } from "./events.ts";
import { Feed } from "./feed.ts";
import { type Input, toUserInput } from "./input.ts";
import { inquire } from "./inquire.ts";
import { newestTurn, newestWholeTurns } from "./newest-turn.ts";
import { parseOutput, stoppedEnding } from "./outcome.ts";
import { unfinishedTools } from "./reduce.ts";
import { requestStart } from "./request-start.ts";
import type { TurnKind, TurnState } from "./state.ts";
import { STEER_IN_DOUBT, Steers, turnEnded } from "./steers.ts";
import { busySubAgents, interruptTurn, stopLeftovers } from "./stop-work.ts";
import type { Ending, RunOptions, Turn, TurnResult } from "./turn.ts";

interface TurnPlan<Output> extends RunOptions<Output> {
  /** The thread's turns that must end first. */
  earlier: Promise<unknown>[];
  kind: TurnKind;
  /** Loads the thread again after a dropped socket. */
  reload(signal: AbortSignal): Promise<void>;
  /** Resolves with the params of the request that starts the turn. */
  prepare(signal: AbortSignal): Promise<object>;
  /** Runs after a turn that Codex accepted and ended, before the next. */
  tidy(): Promise<void>;
}

/** One turn from its caller's side: it waits for its place, starts, and is seen to its one ending. */
export class RunningTurn<Output> implements Turn<Output> {
  readonly result: Promise<TurnResult<Output>>;
  readonly #connection: Connection;
  readonly #route: Route;
  readonly #plan: TurnPlan<Output>;
  readonly #events: EventQueue = new EventQueue(() => void this.#checkForEnd().catch(() => {}));
  readonly #steers: Steers = new Steers();
  readonly #feed: Feed;
  /** Aborts when the caller stops the turn. */
  readonly #stop: AbortController = new AbortController();
  /** Aborts when the caller stops the turn or the connection ends. */
  readonly #halt: AbortController = new AbortController();
  /** Aborts when Codex has had long enough to confirm a stop, or no longer can. */
  readonly #stopDeadline: AbortController = new AbortController();
  #sentAt: number | undefined;
  #limitsAtStart: RateLimitSnapshot | undefined;

  constructor(connection: Connection, route: Route, plan: TurnPlan<Output>) {
    this.#connection = connection;
    this.#route = route;
    this.#plan = plan;
    this.#feed = new Feed({
      kind: plan.kind,
      route,
      clientId: plan.clientMessageId,
      emit: (event) => this.#emit(event),
      echoed: (clientId) => this.#steers.echoed(clientId),
    });
    this.result = this.#run();
  }

  get #state(): TurnState {
    return this.#feed.state;
  }

  [Symbol.asyncIterator](): AsyncIterator<TurnEvent> {
    return this.#events[Symbol.asyncIterator]();
  }

  async steer(input: Input): Promise<{ delivered: Promise<boolean> }> {
    const parts = toUserInput(input);
    await this.#feed.announced;
    if (this.#state.ending || this.#halt.signal.aborted) throw turnEnded();
    const params = {
      threadId: this.#route.threadId,
      expectedTurnId: this.#state.announcedId ?? "",
      input: parts,
    };
    return this.#steers.send(input, (clientUserMessageId) =>
      this.#connection.request("turn/steer", { ...params, clientUserMessageId }),
    );
  }

  async interrupt(): Promise<void> {
    this.#stopFor(undefined);
    await this.result;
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
    try {
      await this.#waitForThread();
      if (this.#route.dropped) {
        await this.#plan.reload(this.#halt.signal);
        await this.#waitForThread();
      }
      ending = await this.#play(await this.#plan.prepare(this.#halt.signal));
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
      const { threadId } = this.#route;
      snapshots = await inquire(reconnect, { threadId, clientMessageId }, this.#stop.signal);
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
    this.#events.push({ type: "waiting", on: "thread" });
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
      inCallerContext: AsyncLocalStorage.snapshot(),
      notification: (notification, subAgent) => this.#feed.receive(notification, subAgent),
      notice: (message) => this.#emit({ type: "notice", message }),
      dropped: () => this.#emit({ type: "waiting", on: "connection" }),
      catchUp: (snapshots, loss) => {
        this.#emit({
          type: "waiting",
          on: this.#state.ending ? "subAgents" : this.#state.waitingOn,
        });
        return this.#feed.catchUp(snapshots, toFailure(loss), true);
      },
    };
    try {
      await this.#start(params);
      const ending = await this.#seeOut();
      const abandoned = ending.status === "failed" && this.#plan.waitForSubAgents;
      const stopped = halted.aborted || ending.status === "interrupted";
      if ((stopped || abandoned) && !this.#connection.signal.aborted) {
        const turn = { feed: this.#feed, since: this.#sentAt ?? Date.now() };
        await stopLeftovers(this.#connection, this.#route, turn, this.#stopDeadline.signal);
      }
      if (stopped && this.#steers.pending) await this.#checkSteers().catch(() => {});
      // If this fails, the next turn carries the same change.
      await this.#plan.tidy().catch(() => {});
      return ending;
    } finally {
      clearTimeout(timer);
      this.#route.turn = undefined;
      this.#connection.router.withdrawRequests(this.#route.threadId);
    }
  }

  async #start(params: object): Promise<void> {
    const { threadId } = this.#route;
    const deadline = this.#stopDeadline.signal;
    this.#sentAt = Date.now();
    this.#limitsAtStart = this.#connection.router.rateLimits;
    this.#feed.willStart();
    try {
      this.#feed.started(
        await requestStart(this.#connection, threadId, this.#plan.kind, params, deadline),
      );
    } catch (error) {
      // Codex may have had the request. Catching up will tell.
      if (!isLost(error)) throw error;
    }
  }

  async #seeOut(): Promise<Ending> {
    const halted = this.#halt.signal;
    const deadline = this.#stopDeadline.signal;
    const noSubAgents = (): boolean => busySubAgents(this.#connection, this.#route).length === 0;
    try {
      await abortable(this.#feed.ended, halted);
      if (
        this.#plan.waitForSubAgents &&
        this.#state.ending?.status === "completed" &&
        !noSubAgents()
      ) {
        this.#emit({ type: "waiting", on: "subAgents" });
        await this.#connection.router.activity.until(noSubAgents, halted);
      }
      return this.#state.ending as Ending;
    } catch {
      this.#connection.signal.throwIfAborted();
    }
    // Sent before `turn/started`, an interrupt is refused and the turn runs on. Sent twice, Codex
    // 0.154 never answers.
    await abortable(this.#feed.announced, deadline);
    const confirmed = this.#state.ending
      ? undefined
      : interruptTurn(
          this.#connection,
          this.#route.threadId,
          this.#state.announcedId ?? "",
          deadline,
        );
    await abortable(
      Promise.race([this.#feed.ended, confirmed?.then(() => this.#feed.ended)]),
      deadline,
    );
    const finishedFirst = this.#state.ending?.status === "completed" && noSubAgents();
    return finishedFirst ? { status: "completed" } : stoppedEnding(halted.reason);
  }

  /** Stopped at just the wrong moment, Codex stores a message and never announces it. */
  async #checkSteers(): Promise<void> {
    const [turn] = await Array.fromAsync(
      newestWholeTurns(this.#connection.request, this.#route.threadId, 1, {
        signal: this.#stopDeadline.signal,
      }),
    );
    for (const item of turn?.items ?? [])
      if (item.type === "userMessage") this.#steers.echoed(item.clientId ?? "");
  }

  #emit(event: TurnEvent): void {
    this.#events.push(
      event.type === "notice"
        ? { ...event, message: this.#connection.secrets.mask(event.message) }
        : event,
    );
  }

  async #conclude(ending: Ending): Promise<TurnResult<Output>> {
    // With no word of its end from Codex, as after an unconfirmed Stop, the turn may read on.
    if (this.#steers.pending && (this.#feed.lostSight || !this.#state.ending)) {
      this.#steers.presumeRead();
      this.#emit({ type: "notice", message: STEER_IN_DOUBT, lasting: true });
    }
    this.#feed.end(ending);
    const { answer, usage, turnId, tools } = this.#state;
    for (const { call } of tools.values())
      if (call.kind === "command") this.#route.earlierCommands.add(call.id);
    for (const event of unfinishedTools(this.#state)) this.#emit(event);
    this.#events.end();
    const { output: schema, outputSchema } = this.#plan;
    // Two JSON values, joined, would be no JSON at all.
    const text = (schema ?? outputSchema) ? (answer?.text ?? "") : replyText(this.#state);
    const outcome =
      schema && ending.status === "completed" ? await parseOutput(schema, text) : ending;
    const error = outcome.error && this.#forCaller(outcome.error);
    const facts = {
      text,
      usage,
      undelivered: this.#steers.abandon(),
      threadId: this.#route.threadId,
      turnId: turnId || undefined,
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
