import type { ServerNotification, Turn as StoredTurn } from "@codex-harness/protocol";
import type { Route, Snapshot } from "../connection/router.ts";
import type { Failure, Reached } from "../errors.ts";
import type { TurnEvent } from "./events.ts";
import { hasMessage } from "../thread/find-turn.ts";
import { Heard, storedNotifications } from "./heard.ts";
import { connectionLost, hasFinalAnswer, reduce } from "./reduce.ts";
import { initialState, reopened, type TurnKind, type TurnState } from "./state.ts";
import type { Ending } from "./turn.ts";

interface FeedParts {
  kind: TurnKind;
  route: Route;
  /** The id of the message that starts the turn, by which it is found if Codex's reply is lost. */
  clientId: string | undefined;
  emit(event: TurnEvent): void;
  /** A message with this client id has joined the conversation. */
  echoed(clientId: string): void;
  /** Sees each notification that the reducer is about to, but for the deltas of messages. */
  observe?(notification: ServerNotification, subAgent: string | undefined): void;
}

/** What Codex says in a reviewer's name when a review is interrupted. */
const REVIEW_INTERRUPTED = /^Review was interrupted\./;

/** Feeds the reducer one turn's news, each piece once, whether it comes live or from Codex's record. */
export class Feed {
  state: TurnState;
  /** The turn was given up with no record of its end, so Codex may have done more than we heard. */
  lostSight: boolean = false;
  /** We are interrupting the turn because of its provider, and the user is told that instead. */
  givingUp: boolean = false;
  readonly #parts: FeedParts;
  readonly #heard: Heard = new Heard();
  #announced: PromiseWithResolvers<void> = Promise.withResolvers();
  #ended: PromiseWithResolvers<void> = Promise.withResolvers();
  /** What arrives before `turn/start` has answered, when we cannot yet tell whose it is. */
  #early: [ServerNotification, string | undefined][] | undefined = [];

  constructor(parts: FeedParts) {
    this.#parts = parts;
    this.state = initialState(parts.kind, "", undefined);
  }

  /** Resolves once Codex has announced the turn, or it has ended. */
  get announced(): Promise<void> {
    return this.#announced.promise;
  }

  get ended(): Promise<void> {
    return this.#ended.promise;
  }

  /** Takes the thread's token counts, from which the turn's usage is measured. */
  willStart(): void {
    this.state = initialState(this.#parts.kind, "", this.#parts.route.tokens);
  }

  /** Makes ready for the turn of Codex's that goes on with one that we interrupted. */
  willRetry(): void {
    this.state = reopened(this.state);
    this.givingUp = false;
    this.#early = [];
    this.#announced = Promise.withResolvers();
    this.#ended = Promise.withResolvers();
  }

  started(turnId: string): void {
    const early = this.#early;
    if (!early) return;
    this.#early = undefined;
    this.state = { ...this.state, turnId };
    for (const [notification, subAgent] of early) this.receive(notification, subAgent);
  }

  receive(notification: ServerNotification, subAgent: string | undefined): void {
    if (this.#early) this.#early.push([notification, subAgent]);
    else if (!this.#heard.hasGap) this.#apply(notification, subAgent);
    else for (const each of this.#heard.mend(notification)) this.#apply(each, subAgent);
  }

  /**
   * Replays what was missed. The function returned ends the turn if Codex no longer runs it: call it
   * after any live news. `unobserved` says that the turn ran on for a while without us.
   */
  catchUp([own, ...subAgents]: Snapshot[], loss: Failure, unobserved: boolean): () => void {
    const turn = own && this.#findIn(own);
    if (turn) this.started(turn.id);
    this.#heard.gap();
    const { threadId } = this.#parts.route;
    if (turn) {
      // A review is announced by the id of its reviewer's turn.
      const announced = (this.state.kind === "review" && own.turns?.[0]) || turn;
      this.receive({ method: "turn/started", params: { threadId, turn: announced } }, undefined);
      for (const each of storedNotifications(threadId, turn)) this.receive(each, undefined);
    }
    for (const { threadId: subAgent, turns: [newest] = [] } of subAgents) {
      if (!newest || (newest.rootTurnId ?? turn?.id) !== turn?.id) continue;
      for (const each of storedNotifications(subAgent, newest)) this.receive(each, subAgent);
    }
    return () => {
      const unlisted = !turn && !this.#early && this.state.turnId !== "";
      if (own?.running && (unlisted || turn?.status === "inProgress")) return;
      // A crash leaves a turn marked as interrupted, so that mark is never taken for a Stop.
      if (turn?.status === "completed" || turn?.status === "failed")
        this.receive({ method: "turn/completed", params: { threadId, turn } }, undefined);
      // Codex adds a message to the model's history just before it lists it.
      const crashed = turn?.status === "interrupted" && !turn.completedAt;
      if (!this.state.ending) this.lostSight = !own?.turns || own.running || crashed;
      const reached = this.#reached(own, unobserved && Boolean(turn));
      this.#advance(connectionLost(this.state, { ...loss, reached }));
    };
  }

  /** The model has had its last word and nothing is open, so all that is missing is Codex's say-so. */
  get looksFinished(): boolean {
    return !this.state.ending && hasFinalAnswer(this.state);
  }

  /** How much of the newest message has come. */
  get typed(): number {
    return this.#heard.typed;
  }

  /** How far the turn has been seen to get. */
  get reached(): Reached {
    return this.#heard.reached;
  }

  knows(itemId: string): boolean {
    return this.#heard.knows(itemId);
  }

  end(ending: Ending): void {
    this.#advance({ ...this.state, ending });
  }

  #findIn({ turns = [], running }: Snapshot): StoredTurn | undefined {
    const { turnId, firstTurnId, kind } = this.state;
    if (turnId) return turns.find(({ id }) => id === turnId);
    const [newest] = turns;
    if (firstTurnId && newest?.rootTurnId === firstTurnId)
      return newest.id === firstTurnId ? undefined : newest;
    // A turn that is just starting, or is compacting first, has no message yet.
    const bare = running && kind !== "review" && newest?.status === "inProgress";
    if (bare && newest.items.every(({ type }) => type !== "userMessage")) return newest;
    return turns.find((turn) => hasMessage(turn, this.#parts.clientId));
  }

  // A stored turn lacks its running tools, and perhaps its message, so only a witness can vouch for it.
  #reached(own: Snapshot | undefined, unobserved: boolean): Reached {
    const { reached } = this.#heard;
    return !own?.turns || own.running || (reached !== "tools" && unobserved) ? "unknown" : reached;
  }

  #apply(notification: ServerNotification, subAgent: string | undefined): void {
    const { method, params } = notification;
    if (method === "item/agentMessage/delta") {
      if (!subAgent) this.#heard.typed += params.delta.length;
    } else {
      if (method === "item/started" || method === "item/completed") {
        const { item } = params;
        if (this.givingUp && item.type === "agentMessage" && REVIEW_INTERRUPTED.test(item.text))
          return;
        if (subAgent || params.turnId === this.state.turnId)
          this.#heard.note(item, method === "item/started" ? "started" : "completed", subAgent);
        if (item.type === "userMessage") this.#parts.echoed(item.clientId ?? "");
      }
      this.#parts.observe?.(notification, subAgent);
    }
    const [state, events] = reduce(this.state, notification, subAgent);
    for (const event of events) this.#parts.emit(event);
    if (state !== this.state) this.#advance(state);
  }

  #advance(state: TurnState): void {
    this.state = state;
    if (state.announcedId || state.ending) this.#announced.resolve();
    if (state.ending) this.#ended.resolve();
  }
}
