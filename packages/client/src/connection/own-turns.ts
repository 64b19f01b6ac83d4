import type { ServerNotification, Turn as WireTurn } from "@codex-harness/protocol";
import { abortable } from "../async.ts";
import { LIMITS } from "../budgets.ts";
import { subAgentsOf } from "../turn/tool-items.ts";
import type { ThreadActivity } from "./activity.ts";
import type { Request, RequestOptions } from "../rpc/requests.ts";

/** These lead to a turn, and their replies do not say which. */
const STARTS_NEXT_TURN = /^thread\/(compact\/start|queue\/(add|start)|goal\/set|shellCommand)$/;

interface TurnIds {
  threadId: string;
  turnId: string;
}

/** The notifications that show whose a turn is. */
type Evidence = Extract<
  ServerNotification,
  { method: "turn/started" | "item/started" | "item/completed" }
>;

/**
 * Which turns are this client's: those that it started or took over, and those of their sub-agents.
 * A shared server puts each request to every client that has the thread open, and takes the first
 * answer, so even a refusal would overrule the client whose turn it is.
 */
export class OwnTurns {
  readonly #shared: boolean;
  readonly #activity: ThreadActivity;
  /** Whether a turn is ours, where that is known of the turn itself. */
  readonly #verdicts: Map<string, boolean> = new Map();
  /** For each turn, the one that it works for, which may be itself. Codex 0.154 does not say. */
  readonly #roots: Map<string, string> = new Map();
  /** For each sub-agent, the turn that last gave it work. */
  readonly #delegators: Map<string, TurnIds> = new Map();
  readonly #sentMessageIds: Map<string, true> = new Map();
  /** By thread, a turn that has been announced and whose first message has not. */
  readonly #unopened: Map<string, string> = new Map();
  readonly #threadsExpectingTurn: Set<string> = new Set();
  /** Our direct calls to a thread's MCP servers, which can ask questions outside any turn. */
  readonly #mcpCalls: Set<{ threadId: string }> = new Set();
  readonly #waiters: Set<() => void> = new Set();

  /** On a server that is not `shared`, every turn is ours. */
  constructor(shared: boolean, activity: ThreadActivity) {
    this.#shared = shared;
    this.#activity = activity;
  }

  /** With no `turnId`, this is about whatever the thread is doing now. */
  has(threadId: string, turnId?: string | null): boolean {
    if (!this.#shared) return true;
    if (!turnId && this.#mcpCalls.values().some((call) => call.threadId === threadId)) return true;
    const activity = this.#activity.of(threadId);
    let turn: TurnIds | undefined = {
      threadId,
      turnId: turnId || (activity.phase === "running" && activity.turnId) || "",
    };
    // Sub-agents can give each other work, in a circle.
    for (const visited = new Set<TurnIds>(); turn && !visited.has(turn);) {
      const root = this.#roots.get(turn.turnId);
      const verdict = this.#verdicts.get(turn.turnId) ?? this.#verdicts.get(root ?? "");
      if (root || verdict !== undefined) return verdict === true;
      visited.add(turn);
      turn = this.#delegators.get(turn.threadId);
    }
    return false;
  }

  /** Resolves once the turn is ours. The reply that says so may still be on its way. */
  async until(
    threadId: string,
    turnId: string | null | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const ours = Promise.withResolvers<void>();
    const check = (): void => {
      if (this.has(threadId, turnId)) ours.resolve();
    };
    this.#waiters.add(check);
    check();
    await abortable(ours.promise, signal).finally(() => this.#waiters.delete(check));
  }

  claim(turnId: string): void {
    this.#decide(turnId, true);
  }

  /** Wraps `send`, so that whatever starts a turn on this connection is noticed. */
  watchRequests(send: Request): Request {
    if (!this.#shared) return send;
    return (async (method: string, params?: object, options?: RequestOptions) => {
      const { threadId = "", clientUserMessageId } = (params ?? {}) as Record<string, string>;
      const before = this.#activity.of(threadId);
      const mcpCall = { threadId };
      if (clientUserMessageId) remember(this.#sentMessageIds, clientUserMessageId, true);
      if (STARTS_NEXT_TURN.test(method)) this.#threadsExpectingTurn.add(threadId);
      if (method.startsWith("mcpServer/")) this.#mcpCalls.add(mcpCall);
      try {
        const reply = await send(method as "turn/start", params as never, options);
        const turnId = (method === "turn/start" || method === "review/start") && reply.turn.id;
        // On a busy thread, `turn/start` only steers the running turn, and gives that one's id.
        const steered = before.phase === "running" && (before.turnId ?? turnId) === turnId;
        if (turnId && !steered && !this.#verdicts.has(turnId)) this.claim(turnId);
        return reply;
      } catch (error) {
        if (STARTS_NEXT_TURN.test(method)) this.#threadsExpectingTurn.delete(threadId);
        throw error;
      } finally {
        this.#mcpCalls.delete(mcpCall);
      }
    }) as Request;
  }

  see({ method, params }: Evidence): void {
    if (!this.#shared) return;
    const { threadId } = params;
    if (method === "turn/started") {
      remember(this.#unopened, threadId, params.turn.id);
      if (this.#threadsExpectingTurn.delete(threadId)) this.claim(params.turn.id);
      return this.seeTurn(threadId, params.turn);
    }
    const { item, turnId } = params;
    if (item.type !== "userMessage") return this.seeTurn(threadId, { id: turnId, items: [item] });
    if (this.#unopened.get(threadId) !== turnId) return;
    this.#unopened.delete(threadId);
    // When two clients start at once, both are given the id of the turn that the first one began.
    const isRetry = (this.#roots.get(turnId) ?? turnId) !== turnId;
    if (item.clientId && !isRetry) this.#decide(turnId, this.#sentMessageIds.has(item.clientId));
  }

  /** Takes a turn, or part of one, from a notification or from Codex's record. */
  seeTurn(threadId: string, turn: Pick<WireTurn, "id" | "rootTurnId" | "items">): void {
    if (!this.#shared) return;
    if (turn.rootTurnId) remember(this.#roots, turn.id, turn.rootTurnId);
    for (const item of turn.items ?? []) {
      const { threadIds, spawned } = subAgentsOf(item);
      if (spawned || (item.type === "collabAgentToolCall" && item.tool === "sendInput"))
        for (const id of threadIds) remember(this.#delegators, id, { threadId, turnId: turn.id });
    }
    this.#wake();
  }

  /** After a gap, the next message of a turn may be a steer, which says nothing of who began it. */
  gap(): void {
    this.#unopened.clear();
  }

  #decide(turnId: string, ours: boolean): void {
    remember(this.#verdicts, turnId, ours);
    this.#wake();
  }

  #wake(): void {
    for (const check of this.#waiters) check();
  }
}

function remember<V>(map: Map<string, V>, key: string, value: V): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > LIMITS.turnsRemembered) map.delete(map.keys().next().value as string);
}
