import type {
  NotificationMethod,
  RateLimitSnapshot,
  ServerNotification,
  ThreadItem,
  ThreadStartResponse,
  ThreadTokenUsage,
} from "@codex-harness/protocol";
import { callListener } from "../async.ts";
import { type CodexError, toFailure } from "../errors.ts";
import type { TurnInput } from "../turn/machine-types.ts";
import { malformed } from "../turn/receive.ts";
import type { Snapshot, Sought } from "../turn/reconcile.ts";
import { subAgentsOf } from "../turn/tool-items.ts";
import { ThreadActivity } from "./activity.ts";
import { AnswerCache } from "./answers.ts";
import { answerWith, handlerFor, type Handlers, refusalOf } from "./handlers.ts";
import { OpenCalls } from "./open-calls.ts";
import { OwnTurns } from "./own-turns.ts";
import type { Request } from "../rpc/requests.ts";
import { NO_ANSWER, type RpcListener, type ServerRequest } from "../rpc/rpc.ts";
import { Warnings } from "./warnings.ts";

/** Where the messages of one open thread, and of the sub-agents under it, go. */
export interface Subscription {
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

/** The turn that this client is running on a thread. */
export interface TurnListener {
  readonly handlers: Handlers | undefined;
  sought(): Sought;
  notification(notification: ServerNotification, subAgent: string | undefined): void;
  dispatch(input: TurnInput): void;
  notice(message: string): void;
  /** Resolves with the request's answer, or with nothing to refuse it. */
  answer(request: AskedRequest): Promise<unknown>;
}

export interface AskedRequest extends ServerRequest {
  fromSubAgent: boolean;
  withdrawn: AbortSignal;
  hasHandler: boolean;
  /** Calls the handler. Resolves with the refusal if there is none, or if it gives no answer. */
  respond(signal: AbortSignal): Promise<unknown>;
}

/** Sends each message to the thread that owns it. One that names no thread reaches no turn. */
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
  readonly #subscriptions: Map<string, Subscription> = new Map();
  readonly #listeners: Map<string, Set<(params: never) => void>> = new Map();
  readonly #answers: AnswerCache = new AnswerCache();
  readonly #openCalls: OpenCalls = new OpenCalls();
  #lastSubscription: Subscription | undefined;

  constructor(handlers: Handlers, shared: boolean) {
    this.shared = shared;
    this.ownTurns = new OwnTurns(shared, this.activity);
    this.#handlers = handlers;
  }

  add(subscription: Subscription, running: boolean): void {
    this.#subscriptions.set(subscription.threadId, subscription);
    if (running && this.activity.of(subscription.threadId).phase === "idle") {
      this.activity.set(subscription.threadId, { phase: "running" });
    }
  }

  remove(subscription: Subscription): void {
    this.#lastSubscription = undefined;
    this.warnings.forget(subscription.threadId);
    for (const threadId of [subscription.threadId, ...subscription.subAgents]) {
      this.#subscriptions.delete(threadId);
      this.activity.set(threadId, undefined);
    }
  }

  on(method: NotificationMethod, listener: (params: never) => void): () => void {
    const listeners = this.#listeners.get(method) ?? new Set();
    this.#listeners.set(method, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** The open threads that have a turn under way, or a sub-agent. */
  busySubscriptions(): Subscription[] {
    const busy = [...this.#subscriptions].filter(
      ([threadId, subscription]) =>
        subscription.turn ?? this.activity.of(threadId).phase !== "idle",
    );
    return [...new Set(busy.map(([, subscription]) => subscription))];
  }

  dropped(loss: CodexError): void {
    this.ownTurns.gap();
    for (const subscription of new Set(this.#subscriptions.values())) {
      subscription.dropped = loss;
      subscription.turn?.dispatch({ type: "dropped", loss: toFailure(loss) });
    }
  }

  catchUp(subscription: Subscription, snapshots: Snapshot[]): void {
    if (this.#subscriptions.get(subscription.threadId) !== subscription) return;
    for (const { threadId, running, turns: [newest] = [] } of snapshots) {
      for (const item of newest?.items ?? []) this.#adoptSubAgents(subscription, item);
      if (newest) this.ownTurns.seeTurn(threadId, newest);
      const known = this.activity.of(threadId);
      if (!running) this.activity.set(threadId, { phase: "idle" });
      else if (known.phase !== "running" || (newest && known.turnId !== newest.id))
        this.activity.set(threadId, { phase: "running", ...(newest && { turnId: newest.id }) });
    }
    subscription.turn?.dispatch({ type: "snapshot", snapshots });
  }

  /** Aborts the handlers that are at work for a thread, or for all threads. */
  withdrawRequests(threadId?: string): void {
    this.#answers.withdrawAll(threadId);
  }

  notification(notification: ServerNotification): void {
    const threadId = threadOf(notification.params);
    // Deltas come in runs, and comparing a freshly parsed id is much cheaper than hashing it.
    if (threadId !== this.#lastSubscription?.threadId)
      this.#lastSubscription = this.#subscriptions.get(threadId);
    const subscription = this.#lastSubscription;
    try {
      this.#track(notification, subscription);
      this.warnings.see(notification);
      const subAgent = threadId === subscription?.threadId ? undefined : threadId;
      subscription?.turn?.notification(notification, subAgent);
    } catch (error) {
      subscription?.turn?.notice(malformed(notification.method, error));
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
    const { method } = request;
    const subscription = this.#subscriptions.get(threadId);
    const turn = subscription?.turn;
    const handler = handlerFor(method, [turn?.handlers, subscription?.handlers, this.#handlers]);
    const openCalls = this.#openCalls.of(threadId);
    const onFailure = (reason: string): void => {
      if (method === "account/chatgptAuthTokens/refresh") this.refreshFailure = reason;
      subscription?.turn?.notice(`Refused ${method}, as its handler failed: ${reason}`);
    };
    const respond = (signal: AbortSignal): Promise<unknown> =>
      answerWith(handler, request, { signal, openCalls }, onFailure);
    if (!turn) return respond(withdrawn);
    const fromSubAgent = threadId !== subscription.threadId;
    const asked = { ...request, fromSubAgent, withdrawn, hasHandler: Boolean(handler), respond };
    return turn.answer(asked).then((answer) => answer ?? refusalOf(method));
  }

  #track(notification: ServerNotification, subscription: Subscription | undefined): void {
    const { method, params } = notification;
    switch (method) {
      case "turn/started":
        this.activity.set(params.threadId, { phase: "running", turnId: params.turn.id });
        return this.ownTurns.see(notification);
      case "turn/completed":
        if (subscription?.threadId === params.threadId) subscription.wasStored = true;
        // What another client's turn leaves running is not for our next Stop to end.
        if (!this.ownTurns.has(params.threadId, params.turn.id))
          for (const { kind, id } of this.#openCalls.of(params.threadId))
            if (kind === "command") subscription?.earlierCommands.add(id);
        return this.activity.set(params.threadId, { phase: "idle" });
      case "thread/closed":
      case "thread/archived":
      case "thread/deleted":
        if (subscription?.threadId === params.threadId) subscription.unloaded = true;
        return this.activity.set(params.threadId, undefined);
      case "serverRequest/resolved":
        return this.#answers.resolved(params.requestId);
      case "item/started":
      case "item/completed":
        this.#openCalls.track(notification);
        this.ownTurns.see(notification);
        if (method === "item/completed") this.#answers.callEnded(params.threadId, params.item.id);
        subscription?.earlierCommands.delete(params.item.id);
        return subscription && this.#adoptSubAgents(subscription, params.item);
      case "thread/tokenUsage/updated":
        if (subscription?.threadId === params.threadId) subscription.tokens = params.tokenUsage;
        return;
      case "account/rateLimits/updated":
        this.rateLimits = params.rateLimits;
        return;
      default:
    }
  }

  // Codex announces a sub-agent's thread nowhere but in its parent's items.
  #adoptSubAgents(subscription: Subscription, item: ThreadItem): void {
    const { threadIds, spawned } = subAgentsOf(item);
    for (const threadId of threadIds.filter((id) => !this.#subscriptions.has(id))) {
      this.#subscriptions.set(threadId, subscription);
      subscription.subAgents.add(threadId);
      if (spawned && !this.activity.knows(threadId))
        this.activity.set(threadId, { phase: "starting" });
    }
  }
}

function threadOf(params: unknown): string {
  return (params as { threadId?: string } | undefined)?.threadId ?? "";
}
