// What was promised, checked against what the model, the disk and the hosts' callers saw.
import type { ModelRequest } from "@codex-harness/testkit";
import type { Outcome } from "./host.ts";
import { answerTo, progressOf } from "./model.ts";
import type { Damage, Fault, TurnPlan } from "./plan.ts";
import { ThreadLedger } from "./thread-ledger.ts";

export interface Entry {
  plan: TurnPlan;
  /** Absent if its host was killed first. */
  outcome: Outcome | undefined;
  /** What was done to its host, server or network while it ran, or just before. */
  faults: Fault[];
}

export class Ledger {
  readonly violations: string[] = [];
  readonly entries: Entry[] = [];
  readonly tally: Record<string, number> = {};
  /** The prompts and steers that have reached the model, by their first two words. */
  readonly #reachedModel: Set<string> = new Set();
  readonly threads: ThreadLedger = new ThreadLedger();
  /** What the model was given for each session's last turn. */
  readonly lastRequests: Map<string, ModelRequest> = new Map();
  readonly #replies: Set<string> = new Set();
  /** By the id of each turn that has begun. */
  readonly #plans: Map<number, TurnPlan> = new Map();
  /** The ids of each session's completed turns. */
  readonly #completed: Map<string, number[]> = new Map();
  /** What the model was given for each step, by the id of the turn. */
  readonly #outputs: Map<number, string[]> = new Map();
  #firstOfLastTurns: number = Infinity;

  count(what: string): void {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
  }

  require(promise: unknown, violation: string): void {
    if (!promise && !this.violations.includes(violation)) this.violations.push(violation);
  }

  modelWasAsked(request: ModelRequest): void {
    const messages = request
      .messages("user")
      .flatMap((text) => /^(turn|steer) \d+/.exec(text)?.[0] ?? []);
    const seen = new Set<string>();
    for (const message of messages) {
      this.require(!seen.has(message), `The model was given "${message}" twice.`);
      seen.add(message);
      this.#reachedModel.add(message);
    }
    const progress = progressOf(request);
    const id = Number(progress.id);
    this.#outputs.set(id, progress.outputs);
    const { session = "" } = this.#plans.get(id) ?? {};
    // Even a compaction keeps the user's messages, while they are as short as these.
    const lost = this.#completed.get(session)?.find((earlier) => !seen.has(`turn ${earlier}`));
    this.require(lost === undefined, `The model of ${session} no longer has turn ${lost}.`);
    if (id >= this.#firstOfLastTurns) this.lastRequests.set(session, request);
  }

  /** From this id on, nothing is done to a turn, and each must complete. */
  lastTurnsBegin(id: number): void {
    this.#firstOfLastTurns = id;
  }

  /** Returns the thread that the session was last seen on. */
  turnBegins(plan: TurnPlan): string | undefined {
    this.#plans.set(plan.id, plan);
    const { threadId, changes } = this.threads.turnBegins(plan);
    for (const change of changes) this.count(`change of ${change}`);
    return threadId;
  }

  rolloutDamaged(threadId: string, damage: Damage): void {
    this.count(damage === "delete" ? "rollout deleted" : "rollout cut");
    this.threads.damaged.add(threadId);
  }

  noticed(session: string, message: string): void {
    const cause = /moved to a new thread, because (.*?)\. Left behind/.exec(message)?.[1];
    if (cause) {
      this.count(`moved, because ${cause}`);
      this.threads.moveAnnounced(session);
    }
    const kind = /^The previous (turn finished|turn was cut off|message was cut off)/.exec(
      message,
    )?.[1];
    if (kind) this.count(`told later: ${kind}`);
    this.require(
      !/history is not being saved|everything said in thread|malformed/.test(message),
      `A user was told: ${message}`,
    );
    const reply = kind === "turn finished" && /answer \d+/.exec(message)?.[0];
    if (reply) this.#delivered(reply);
  }

  turnEnded(entry: Entry): void {
    const { plan, outcome, faults } = entry;
    this.entries.push(entry);
    const broken = this.threads.turnEnded(plan, outcome?.result);
    this.require(!broken, `Turn ${plan.id} ran on a new thread ${broken}.`);
    if (!outcome) return this.count("lost its host");
    const { result, events } = outcome;
    const { status, error, text } = result;
    const name = nameOf(entry);
    this.count(error?.reached ? `${status}, having reached ${error.reached}` : status);

    this.require(
      status === "completed" || plan.id < this.#firstOfLastTurns,
      `${name} was the last of ${plan.session}, and did not complete.`,
    );
    const stopped = plan.stop ?? plan.actions.includes("hang");
    if (status === "completed") {
      this.#delivered(`answer ${plan.id}`);
      const answer = events.findLast((event) => event.type === "message");
      const streamed = events.flatMap((event) =>
        event.type === "text" && event.itemId === answer?.itemId ? event.delta : [],
      );
      this.require(
        text === answerTo(plan.id) && streamed.join("") === text,
        `${name} answered "${text}", streamed as "${streamed.join("")}".`,
      );
      this.#completed.set(plan.session, [...(this.#completed.get(plan.session) ?? []), plan.id]);
    } else if (status === "interrupted") {
      this.require(stopped || faults.includes("termServer"), `${name} was interrupted by nobody.`);
    } else {
      // A cut socket is no excuse, unless the message could never be sent, or Codex never confirmed it.
      // A half-open socket keeps its thread loaded, and the fate of such a message is then unknown.
      const unsent = faults.length > 0 && !result.turnId;
      // Nor can a turn be rejoined if its rollout is gone.
      const unrecorded = faults.length > 0 && this.threads.damaged.has(result.threadId ?? "");
      const excused = unsent || unrecorded || faults.some((fault) => fault.endsWith("Server"));
      // A Stop cannot be confirmed while a remote server is still starting again.
      const unconfirmed = error.kind === "timeout" && plan.site === "remote" && stopped;
      this.require(
        excused && (error.kind === "connection" || unconfirmed),
        `${name} failed: ${error.message}`,
      );
    }
    const marks = events.flatMap((event) =>
      event.type === "tool" && event.phase !== "output"
        ? `${event.phase} of ${event.id}`
        : event.type === "input" || event.type === "message"
          ? event.itemId
          : [],
    );
    this.require(new Set(marks).size === marks.length, `${name} had an event twice.`);
  }

  /** `effects` are the lines that the tools, commands and approvals wrote. */
  close(effects: string[]): void {
    const done = new Set<string>();
    for (const effect of effects) {
      this.require(!done.has(effect), `The effect "${effect}" happened twice.`);
      this.require(!effect.startsWith("blocked"), `A blocked command ran: ${effect}.`);
      done.add(effect);
    }
    this.tally.effects = effects.length;
    for (const entry of this.entries) {
      const { plan, outcome } = entry;
      if (!outcome) continue;
      const { result, steerDelivered } = outcome;
      const { id, actions } = plan;
      if (result.error?.reached === "nothing")
        this.require(
          !this.#reachedModel.has(`turn ${id}`),
          `Turn ${id} reached the model, though it was said not to.`,
        );
      if (steerDelivered === false)
        this.require(
          !this.#reachedModel.has(`steer ${id}`),
          `Steer ${id} was handed back, though the model had it.`,
        );
      if (result.status !== "completed") continue;
      const inDoubt = outcome.events.some(
        (event) =>
          event.type === "notice" && event.message.includes("could not say whether the model read"),
      );
      if (steerDelivered && !inDoubt)
        this.require(this.#reachedModel.has(`steer ${id}`), `Steer ${id} was lost.`);
      for (const [step, action] of actions.entries()) {
        if (action === "blocked" || action === "hang") continue;
        const output = JSON.stringify(this.#outputs.get(id)?.[step]);
        this.require(
          done.has(`${action} ${id}.${step}`),
          `${nameOf(entry)} completed without its ${action} at step ${step}. The model was given ${output}.`,
        );
      }
    }
  }

  #delivered(reply: string): void {
    this.require(!this.#replies.has(reply), `"${reply}" was delivered twice.`);
    this.#replies.add(reply);
  }
}

function nameOf({ plan, faults }: Entry): string {
  return `Turn ${plan.id} (${plan.site}; ${plan.actions.join(" ")}; ${faults.join(" ")})`;
}
