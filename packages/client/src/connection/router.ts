import type {
  NotificationMethod,
  RateLimitSnapshot,
  ServerNotification,
  ThreadItem,
  ThreadStartResponse,
  ThreadTokenUsage,
  Turn as StoredTurn,
} from "@codex-harness/protocol";
import { callListener } from "../async.ts";
import type { CodexError } from "../errors.ts";
import type { AskOptions } from "../turn/open-turn.ts";
import { isPromptMethod, type RequestPrompt } from "../turn/prompts.ts";
import { subAgentsOf } from "../turn/tool-items.ts";
import { ThreadActivity } from "./activity.ts";
import { Answers } from "./answers.ts";
import { answerWith, handlerFor, type Handlers, refusalOf } from "./handlers.ts";
import { OpenCalls } from "./open-calls.ts";
import { OwnTurns } from "./own-turns.ts";
import type { Request } from "../rpc/requests.ts";
import { NO_ANSWER, type RpcListener, type ServerRequest } from "../rpc/rpc.ts";
import { Warnings } from "./warnings.ts";

/** Where the messages of one open thread, and of the sub-agents under it, go. */
export interface Route {
  readonly threadId: string;
  readonly ephemeral: boolean;
  readonly handlers: Handlers;
  readonly subAgents: Set<string>;
  /** The item ids of the commands that earlier turns left running. */
  readonly earlierCommands: Set<string>;
  /** The thread's token counts when last reported. */
  tokens: ThreadTokenUsage | undefined;
  turn: TurnListener | undefined;
  /** Codex has had a file of the thread. If it now has none, that does not show that no turn ran. */
  wasStored: boolean;
  /** Codex has let go of the thread, as when another client archives or deletes it. */
  unloaded: boolean;
  /** The socket has dropped since the thread was loaded, so Codex may have let go of it. */
  dropped: CodexError | undefined;
  /** Subscribes to the thread or a sub-agent again. Should that load it, it has its config. */
  resume(request: Request, threadId: string): Promise<ThreadStartResponse>;
}

/** What Codex says of a thread after a gap. */
export interface Snapshot {
  threadId: string;
  running: boolean;
  /** Its newest turns first. Absent if Codex could not list them. */
  turns: StoredTurn[] | undefined;
}

export interface TurnListener {
  readonly handlers: Handlers | undefined;
  notification(notification: ServerNotification, subAgent: string | undefined): void;
  readonly waitsForAnswers: boolean;
  ask(prompt: RequestPrompt, options: AskOptions<unknown>): Promise<unknown>;
  notice(message: string): void;
  dropped(): void;
  /** Takes the thread's snapshot, then its sub-agents'. Returns what to call after any live news. */
  catchUp(snapshots: Snapshot[], loss: CodexError): () => void;
  /** Runs `work` in the async context that started the turn, not the one that opened the connection. */
  inCallerContext<T>(work: () => T): T;
}

/** Sends each message to the thread that owns it. */
export class Router implements RpcListener {
  rateLimits: RateLimitSnapshot | undefined;
  /** Why we last had no new token for Codex, which passes on only an error code. */
  refreshFailure: string | undefined;
  /** Other clients may be using the same server. */
  readonly shared: boolean;
  readonly ownTurns: OwnTurns;
  readonly warnings: Warnings = new Warnings();
  readonly activity: ThreadActivity = new ThreadActivity((threadId) => {
    this.withdrawRequests(threadId);
    this.#openCalls.clear(threadId);
  });
  readonly #handlers: Handlers;
  readonly #routes: Map<string, Route> = new Map();
  readonly #listeners: Map<string, Set<(params: never) => void>> = new Map();
  readonly #answers: Answers = new Answers();
  readonly #openCalls: OpenCalls = new OpenCalls();
  #lastRoute: Route | undefined;

  constructor(handlers: Handlers, shared: boolean) {
    this.shared = shared;
    this.ownTurns = new OwnTurns(shared, this.activity);
    this.#handlers = handlers;
  }

  add(route: Route, running: boolean): void {
    this.#routes.set(route.threadId, route);
    if (running && this.activity.of(route.threadId).phase === "idle") {
      this.activity.set(route.threadId, { phase: "running" });
    }
  }

  remove(route: Route): void {
    this.#lastRoute = undefined;
    this.warnings.forget(route.threadId);
    for (const threadId of [route.threadId, ...route.subAgents]) {
      this.#routes.delete(threadId);
      this.activity.set(threadId, undefined);
    }
  }

  on(method: NotificationMethod, listener: (params: never) => void): () => void {
    const listeners = this.#listeners.get(method) ?? new Set();
    this.#listeners.set(method, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** The open threads that have a turn under way, or a sub-agent. */
  busyRoutes(): Route[] {
    const busy = [...this.#routes].filter(
      ([threadId, route]) => route.turn ?? this.activity.of(threadId).phase !== "idle",
    );
    return [...new Set(busy.map(([, route]) => route))];
  }

  dropped(loss: CodexError): void {
    this.ownTurns.gap();
    for (const route of new Set(this.#routes.values())) {
      route.dropped = loss;
      route.turn?.dropped();
    }
  }

  catchUp(route: Route, snapshots: Snapshot[], loss: CodexError): (() => void) | undefined {
    if (this.#routes.get(route.threadId) !== route) return undefined;
    for (const { threadId, running, turns: [newest] = [] } of snapshots) {
      for (const item of newest?.items ?? []) this.#adoptSubAgents(route, item);
      if (newest) this.ownTurns.seeTurn(threadId, newest);
      const known = this.activity.of(threadId);
      if (!running) this.activity.set(threadId, { phase: "idle" });
      else if (known.phase !== "running" || (newest && known.turnId !== newest.id))
        this.activity.set(threadId, { phase: "running", ...(newest && { turnId: newest.id }) });
    }
    return route.turn?.catchUp(snapshots, loss);
  }

  /** Tells the handlers at work for a thread, or for all threads, that their answers are moot. */
  withdrawRequests(threadId?: string): void {
    this.#answers.withdrawAll(threadId);
  }

  notification(notification: ServerNotification): void {
    const threadId = threadOf(notification.params);
    // Deltas come in runs, and comparing a freshly parsed id is much cheaper than hashing it.
    if (threadId !== this.#lastRoute?.threadId) this.#lastRoute = this.#routes.get(threadId);
    const route = this.#lastRoute;
    try {
      route?.turn?.notification(notification, threadId === route.threadId ? undefined : threadId);
      this.#track(notification, route);
      this.warnings.see(notification);
    } catch (error) {
      route?.turn?.notice(
        `Skipped a malformed ${notification.method} from Codex: ${String(error)}`,
      );
    }
    const listeners = this.#listeners.size > 0 && this.#listeners.get(notification.method);
    if (listeners)
      for (const listener of listeners) callListener(listener, notification.params as never);
  }

  request(request: ServerRequest): Promise<unknown> {
    const threadId = threadOf(request.params);
    const { turnId } = (request.params ?? {}) as { turnId?: string | null };
    return this.#answers.once(request, threadId, async (signal) => {
      // A request about no thread, such as for a token, is for whichever client can answer it.
      const isOurs = threadId
        ? this.ownTurns.has(threadId, turnId)
        : !this.shared || request.method in this.#handlers;
      if (isOurs) return this.#answer(request, threadId, signal);
      if (!threadId) return NO_ANSWER;
      return this.ownTurns.until(threadId, turnId, signal).then(
        () => this.#answer(request, threadId, signal),
        () => NO_ANSWER,
      );
    });
  }

  #answer(request: ServerRequest, threadId: string, withdrawn: AbortSignal): Promise<unknown> {
    const { method, params } = request;
    const route = this.#routes.get(threadId);
    const turn = route?.turn;
    const handler = handlerFor(method, [turn?.handlers, route?.handlers, this.#handlers]);
    const openCalls = this.#openCalls.of(threadId);
    const onFailure = (reason: string): void => {
      if (method === "account/chatgptAuthTokens/refresh") this.refreshFailure = reason;
      route?.turn?.notice(`Refused ${method}, as its handler failed: ${reason}`);
    };
    const respond = (signal: AbortSignal): Promise<unknown> =>
      answerWith(handler, request, { signal, openCalls }, onFailure);
    if (!turn) return respond(withdrawn);
    if (!isPromptMethod(method)) return turn.inCallerContext(() => respond(withdrawn));
    const prompt = { type: "request", method, params } as RequestPrompt;
    const waits = !handler && turn.waitsForAnswers;
    return turn
      .inCallerContext(() => turn.ask(prompt, { signal: withdrawn, ...(!waits && { respond }) }))
      .catch(() => refusalOf(method));
  }

  #track(notification: ServerNotification, route: Route | undefined): void {
    const { method, params } = notification;
    switch (method) {
      case "turn/started":
        this.activity.set(params.threadId, { phase: "running", turnId: params.turn.id });
        return this.ownTurns.see(notification);
      case "turn/completed":
        if (route?.threadId === params.threadId) route.wasStored = true;
        // What another client's turn leaves running is not for our next Stop to end.
        if (!this.ownTurns.has(params.threadId, params.turn.id))
          for (const { kind, id } of this.#openCalls.of(params.threadId))
            if (kind === "command") route?.earlierCommands.add(id);
        return this.activity.set(params.threadId, { phase: "idle" });
      case "thread/closed":
      case "thread/archived":
      case "thread/deleted":
        if (route?.threadId === params.threadId) route.unloaded = true;
        return this.activity.set(params.threadId, undefined);
      case "serverRequest/resolved":
        return this.#answers.resolved(params.requestId);
      case "item/started":
      case "item/completed":
        this.#openCalls.track(notification);
        this.ownTurns.see(notification);
        if (method === "item/completed") this.#answers.callEnded(params.threadId, params.item.id);
        route?.earlierCommands.delete(params.item.id);
        return route && this.#adoptSubAgents(route, params.item);
      case "thread/tokenUsage/updated":
        if (route?.threadId === params.threadId) route.tokens = params.tokenUsage;
        return;
      case "account/rateLimits/updated":
        this.rateLimits = params.rateLimits;
        return;
      default:
    }
  }

  // Codex announces a sub-agent's thread nowhere but in its parent's items.
  #adoptSubAgents(route: Route, item: ThreadItem): void {
    const { threadIds, spawned } = subAgentsOf(item);
    for (const threadId of threadIds.filter((id) => !this.#routes.has(id))) {
      this.#routes.set(threadId, route);
      route.subAgents.add(threadId);
      if (spawned && !this.activity.knows(threadId))
        this.activity.set(threadId, { phase: "starting" });
    }
  }
}

function threadOf(params: unknown): string {
  return (params as { threadId?: string } | undefined)?.threadId ?? "";
}
