import { AsyncLocalStorage } from "node:async_hooks";
import { addAbortListener } from "node:events";
import type { ServerNotification } from "@codex-harness/protocol";
import { abortable } from "../async.ts";
import { TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import type { Route } from "../connection/router.ts";
import { CodexError, toFailure } from "../errors.ts";
import { EventQueue } from "./event-queue.ts";
import type { TurnEvent } from "./events.ts";
import { type Input, toUserInput } from "./input.ts";
import { parseOutput, stoppedEnding, withResetTime } from "./outcome.ts";
import { connectionLost, reduce, unfinishedTools } from "./reduce.ts";
import { requestStart } from "./request-start.ts";
import { initialState, type TurnKind, type TurnState } from "./state.ts";
import { Steers, turnEnded } from "./steers.ts";
import { busySubAgents, interruptTurn, stopCommands, stopSubAgents } from "./stop-work.ts";
import type { Ending, RunOptions, Turn, TurnResult } from "./turn.ts";

interface TurnPlan<Output> extends RunOptions<Output> {
  /** The thread's turns that must end first. */
  earlier: Promise<unknown>[];
  kind: TurnKind;
  /** Resolves with the params of the request that starts the turn. */
  prepare(signal: AbortSignal): Promise<object>;
  /** Runs after a turn that Codex accepted and ended, before the next. */
  tidy(): Promise<void>;
}

/** The shell around the reducer: it starts the turn, feeds it notifications, and sees it out. */
export class RunningTurn<Output> implements Turn<Output> {
  readonly result: Promise<TurnResult<Output>>;
  readonly #connection: Connection;
  readonly #route: Route;
  readonly #plan: TurnPlan<Output>;
  readonly #events: EventQueue = new EventQueue();
  readonly #steers: Steers = new Steers();
  /** Aborts when the caller stops the turn or the connection ends. */
  readonly #halt: AbortController = new AbortController();
  /** Aborts when Codex has had long enough to confirm a stop. */
  readonly #stopDeadline: AbortController = new AbortController();
  readonly #announced: PromiseWithResolvers<void> = Promise.withResolvers();
  readonly #ended: PromiseWithResolvers<void> = Promise.withResolvers();
  /** What arrives before `turn/start` has answered, when we cannot yet tell whose it is. */
  #early: [ServerNotification, string | undefined][] | undefined = [];
  #state: TurnState = initialState("message", "", undefined);

  constructor(connection: Connection, route: Route, plan: TurnPlan<Output>) {
    this.#connection = connection;
    this.#route = route;
    this.#plan = plan;
    this.result = this.#run();
  }

  [Symbol.asyncIterator](): AsyncIterator<TurnEvent> {
    return this.#events[Symbol.asyncIterator]();
  }

  async steer(input: Input): Promise<{ delivered: Promise<boolean> }> {
    const parts = toUserInput(input);
    await this.#announced.promise;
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
    this.#halt.abort();
    await this.result;
  }

  async #run(): Promise<TurnResult<Output>> {
    const { signal } = this.#plan;
    const lifetime = this.#connection.signal;
    if (signal?.aborted) this.#halt.abort(signal.reason);
    using _caller = signal && addAbortListener(signal, () => this.#halt.abort(signal.reason));
    using _connection = addAbortListener(lifetime, () => {
      this.#halt.abort(lifetime.reason);
      this.#advance(connectionLost(this.#state, toFailure(lifetime.reason)));
    });
    let ending: Ending;
    try {
      await this.#waitForThread();
      ending = await this.#play(await this.#plan.prepare(this.#halt.signal));
    } catch (error) {
      const stopped = error === this.#halt.signal.reason && !lifetime.aborted;
      ending = stopped ? stoppedEnding(error) : { status: "failed", error: toFailure(error) };
    }
    return await this.#conclude(ending);
  }

  // `turn/start` on a busy thread would steer the running turn instead of starting one.
  async #waitForThread(): Promise<void> {
    const { router } = this.#connection;
    const idle = (): boolean => router.activityOf(this.#route.threadId).phase === "idle";
    if (this.#plan.earlier.length === 0 && idle()) return;
    this.#events.push({ type: "waiting", on: "thread" });
    await abortable(Promise.all(this.#plan.earlier), this.#halt.signal);
    await router.until(idle, this.#halt.signal);
  }

  async #play(params: object): Promise<Ending> {
    const halted = this.#halt.signal;
    halted.throwIfAborted();
    let timer: NodeJS.Timeout | undefined;
    using _halt = addAbortListener(halted, () => {
      timer = setTimeout(() => this.#stopDeadline.abort(stopUnconfirmed()), TIME.stop);
    });
    this.#route.turn = {
      handlers: this.#plan.handlers,
      inCallerContext: AsyncLocalStorage.snapshot(),
      notification: (notification, subAgent) => this.#receive(notification, subAgent),
      notice: (message) => this.#emit({ type: "notice", message }),
    };
    try {
      await this.#start(params);
      const ending = await this.#seeOut();
      const abandoned = ending.status === "failed" && this.#plan.waitForSubAgents;
      const stopped = halted.aborted || ending.status === "interrupted";
      if ((stopped || abandoned) && !this.#connection.signal.aborted) await this.#stopLeftovers();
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
    const { tokens } = this.#route;
    const { kind } = this.#plan;
    const turnId = await requestStart(
      this.#connection,
      this.#route.threadId,
      kind,
      params,
      this.#stopDeadline.signal,
    );
    this.#state = initialState(kind, turnId, tokens);
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const [notification, subAgent] of early) this.#receive(notification, subAgent);
  }

  async #seeOut(): Promise<Ending> {
    const halted = this.#halt.signal;
    const deadline = this.#stopDeadline.signal;
    const noSubAgents = (): boolean => busySubAgents(this.#connection, this.#route).length === 0;
    try {
      await abortable(this.#ended.promise, halted);
      if (
        this.#plan.waitForSubAgents &&
        this.#state.ending?.status === "completed" &&
        !noSubAgents()
      ) {
        this.#emit({ type: "waiting", on: "subAgents" });
        await this.#connection.router.until(noSubAgents, halted);
      }
      return this.#state.ending as Ending;
    } catch {
      if (this.#connection.signal.aborted) return this.#state.ending as Ending;
    }
    // Sent before `turn/started`, an interrupt is refused and the turn runs on. Sent twice, Codex
    // 0.154 never answers.
    await abortable(this.#announced.promise, deadline);
    const confirmed = this.#state.ending
      ? undefined
      : interruptTurn(
          this.#connection,
          this.#route.threadId,
          this.#state.announcedId ?? "",
          deadline,
        );
    await abortable(
      Promise.race([this.#ended.promise, confirmed?.then(() => this.#ended.promise)]),
      deadline,
    );
    const finishedFirst = this.#state.ending?.status === "completed" && noSubAgents();
    return finishedFirst ? { status: "completed" } : stoppedEnding(halted.reason);
  }

  async #stopLeftovers(): Promise<void> {
    const signal = this.#stopDeadline.signal;
    const commands = [...this.#state.tools.values()].filter(({ call }) => call.kind === "command");
    const owners = new Set([
      this.#route.threadId,
      ...commands.flatMap(({ subAgent }) => subAgent ?? []),
    ]);
    await stopSubAgents(this.#connection, this.#route, signal);
    // A server that an earlier turn left running is not this turn's to end.
    const keep = (itemId: string): boolean => this.#route.earlierCommands.has(itemId);
    await Promise.all(
      [...owners].map((threadId) => stopCommands(this.#connection, threadId, keep, signal)),
    );
  }

  #receive(notification: ServerNotification, subAgent: string | undefined): void {
    if (this.#early) return void this.#early.push([notification, subAgent]);
    if (notification.method === "item/started" && notification.params.item.type === "userMessage") {
      this.#steers.echoed(notification.params.item.clientId ?? "");
    }
    const [state, events] = reduce(this.#state, notification, subAgent);
    for (const event of events) this.#emit(event);
    if (state !== this.#state) this.#advance(state);
  }

  #advance(state: TurnState): void {
    this.#state = state;
    if (state.announcedId || state.ending) this.#announced.resolve();
    if (state.ending) this.#ended.resolve();
  }

  #emit(event: TurnEvent): void {
    this.#events.push(
      event.type === "notice"
        ? { ...event, message: this.#connection.secrets.mask(event.message) }
        : event,
    );
  }

  async #conclude(ending: Ending): Promise<TurnResult<Output>> {
    const { secrets, router } = this.#connection;
    this.#advance({ ...this.#state, ending });
    const { answer, usage, turnId, tools } = this.#state;
    for (const { call } of tools.values())
      if (call.kind === "command") this.#route.earlierCommands.add(call.id);
    for (const event of unfinishedTools(this.#state)) this.#emit(event);
    this.#events.end();
    const text = answer?.text ?? "";
    const schema = this.#plan.output;
    const outcome =
      schema && ending.status === "completed" ? await parseOutput(schema, text) : ending;
    const error =
      outcome.error &&
      withResetTime(
        { ...outcome.error, message: secrets.mask(outcome.error.message) },
        router.rateLimits,
      );
    const facts = {
      text,
      usage,
      undelivered: this.#steers.abandon(),
      threadId: this.#route.threadId,
      turnId: turnId || undefined,
    };
    return { ...outcome, ...(error && { error }), ...facts } as TurnResult<Output>;
  }
}

function stopUnconfirmed(): CodexError {
  const cure = "It may still be running: close the connection to end it.";
  return new CodexError(
    "timeout",
    `Codex did not confirm within ${TIME.stop / 1000} s that the turn had stopped. ${cure}`,
  );
}
