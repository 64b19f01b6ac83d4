import type { ServerNotification } from "@codex-harness/protocol";
import { TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import type { Subscription } from "../connection/router.ts";
import { type Failure, messageOf } from "../errors.ts";
import { rolloutTail } from "../history/rollout-file.ts";
import type { TurnEvent } from "../turn/events.ts";
import type { Machine, ProviderFailed } from "../turn/machine-types.ts";
import { isAccountCheckFailure, isRefreshRefused } from "../error-prose.ts";
import { hasOpenCall } from "../history/rollout.ts";
import { stopThread } from "../connection/stop-work.ts";
import { probe } from "./probe.ts";
import type { ProviderSettings } from "./provider-settings.ts";
import {
  advance,
  NOT_WAITING,
  probeMsOf,
  type ProviderWait,
  type WaitAction,
  type WaitInput,
} from "./provider-wait.ts";

type Verdict = Extract<WaitAction, { type: "retry" | "giveUp" }>;

interface WatchParts {
  connection: Connection;
  subscription: Subscription;
  settings: ProviderSettings;
  turn(): Machine;
  emit(event: TurnEvent): void;
  onFailure(failure: ProviderFailed): void;
}

const TICKS_PER_LIMIT = 20;

/**
 * Times the provider for one turn and its sub-agents, and makes the checks that `advance` asks for.
 * It counts ticks and not time, so a laptop's sleep or a stall of our own is no silence.
 */
export class ProviderWatch {
  readonly #parts: WatchParts;
  readonly #waits: Map<string, ProviderWait> = new Map();
  /** The checks and probes that are under way. */
  readonly #inquiries: Set<string> = new Set();
  #timer: NodeJS.Timeout | undefined;
  #typed: number = 0;
  #refreshed: boolean = false;

  constructor(parts: WatchParts) {
    this.#parts = parts;
  }

  start(): void {
    const { connection, subscription, settings } = this.#parts;
    const totalTokens = subscription.tokens?.total.totalTokens ?? 0;
    this.#waits.set(subscription.threadId, { ...NOT_WAITING, totalTokens });
    // These have outlived an earlier turn, and may be in the middle of a response.
    for (const threadId of subscription.subAgents)
      if (connection.router.activity.of(threadId).phase === "running")
        this.#waits.set(threadId, { ...NOT_WAITING, phase: "responding" });
    const shortest = Math.min(settings.silenceMs, settings.unreachableMs);
    const ms = Math.min(Math.ceil(shortest / TICKS_PER_LIMIT), TIME.providerTick);
    this.#timer = setInterval(() => this.#tick(ms), ms).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#waits.clear();
  }

  see(notification: ServerNotification, subAgent: string | undefined): void {
    if (subAgent && !this.#waits.has(subAgent)) this.#waits.set(subAgent, NOT_WAITING);
    const threadId = subAgent ?? this.#parts.subscription.threadId;
    this.#advance(threadId, { type: "notification", notification });
  }

  reconnected(): void {
    for (const threadId of this.#waits.keys()) this.#advance(threadId, { type: "gap" });
  }

  /** Puts the true cause in place of one of Codex's that hides it. */
  async explain(failure: Failure): Promise<Failure> {
    const { connection, settings } = this.#parts;
    const { refreshFailure } = connection.router;
    if (isRefreshRefused(failure.message) && refreshFailure)
      return { kind: "auth", message: refreshFailure };
    const address = settings.accountAddress;
    if (!isAccountCheckFailure(failure.message) || !address) return failure;
    if ((await probe(address, probeMsOf(settings))) === "reachable") return failure;
    const message = `ChatGPT could not be reached at ${address.host}. Check the network.`;
    return { kind: "connection", source: "provider", message };
  }

  #tick(ms: number): void {
    const { subscription, turn } = this.#parts;
    if (turn().phase === "recovering") return;
    // Codex passes on none of a reviewer's deltas.
    const typed = turn().setup.kind === "message" ? turn().typed !== this.#typed : undefined;
    this.#typed = turn().typed;
    for (const threadId of this.#waits.keys())
      this.#advance(threadId, {
        type: "tick",
        ms,
        ...(threadId === subscription.threadId && { typed }),
      });
  }

  #advance(threadId: string, input: WaitInput): void {
    const before = this.#waits.get(threadId);
    if (!before) return;
    const [wait, action] = advance(before, input, this.#parts.settings);
    this.#waits.set(threadId, wait);
    if (action?.type === "check") this.#inquire(threadId, "check", () => this.#check(threadId));
    else if (action?.type === "probe")
      this.#inquire(threadId, "probe", () => this.#probe(threadId));
    else if (action?.type === "refreshToken") this.#refreshToken(threadId);
    else if (action) this.#act(threadId, action);
  }

  #act(threadId: string, { type, failure }: Verdict): void {
    const { connection, subscription, settings, turn, emit, onFailure } = this.#parts;
    const isSubAgent = threadId !== subscription.threadId;
    if (isSubAgent && !connection.router.ownTurns.has(threadId)) return;
    const silence = `The model's provider has sent nothing for ${settings.silenceMs / 1000} s.`;
    // Codex starts no turn on a sub-agent for us, and a new reviewer would repeat the first one's calls.
    const cannotRetry =
      isSubAgent || (turn().setup.kind === "review" && turn().reached === "tools");
    if (type === "retry" && cannotRetry)
      emit({ type: "notice", message: `${silence} Waiting as long again.` });
    else if (isSubAgent) void this.#abandonSubAgent(threadId, failure);
    else {
      const retryNotice = type === "retry" ? `${silence} Trying once more.` : undefined;
      onFailure({ type: "providerFailed", failure, retryNotice });
    }
  }

  async #abandonSubAgent(threadId: string, failure: Failure): Promise<void> {
    const { connection, emit } = this.#parts;
    const { message } = await this.explain(failure);
    emit({ type: "notice", message: `A sub-agent was stopped. ${message}`, lasting: true });
    await stopThread(connection, threadId, AbortSignal.timeout(TIME.stop)).catch(() => {});
  }

  #inquire(threadId: string, name: string, ask: () => Promise<WaitInput>): void {
    const key = `${name} ${threadId}`;
    if (this.#inquiries.has(key)) return;
    this.#inquiries.add(key);
    void ask().then((answer) => {
      this.#inquiries.delete(key);
      this.#advance(threadId, answer);
    });
  }

  async #check(threadId: string): Promise<Extract<WaitInput, { type: "checked" }>> {
    const { connection, subscription, turn } = this.#parts;
    const { kind, tools } = turn().progress;
    // A reviewer's calls are not in the thread's file, and an ephemeral thread has none.
    const tail =
      kind === "review" ? undefined : await rolloutTail(connection, threadId).catch(() => {});
    if (tail) return { type: "checked", found: hasOpenCall(tail) ? "working" : "waiting" };
    const hasCommands =
      tools.size > 0 || (kind === "message" && subscription.earlierCommands.size > 0);
    return { type: "checked", found: hasCommands ? "unknown" : "waiting" };
  }

  async #probe(threadId: string): Promise<WaitInput> {
    const { settings } = this.#parts;
    const found = settings.address
      ? await probe(settings.address, probeMsOf(settings))
      : "reachable";
    if (found !== "noAnswer") return { type: "probed", found };
    // The network may be back by the time that a tool has ended.
    const check = await this.#check(threadId);
    return check.found === "waiting" ? { type: "probed", found } : check;
  }

  #refreshToken(threadId: string): void {
    if (this.#refreshed) return;
    this.#refreshed = true;
    this.#parts.connection.login.refresh?.().catch((error: unknown) => {
      const failure: Failure = { kind: "auth", message: messageOf(error) };
      if (this.#waits.has(threadId)) this.#act(threadId, { type: "giveUp", failure });
    });
  }
}
