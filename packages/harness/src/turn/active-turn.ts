import type { Person } from "@codex-harness/approval-bridge";
import { messageOf, type Tool, type TurnEvent, type TurnResult } from "@codex-harness/client";
import { withSummary } from "@codex-harness/compaction";
import type { TurnPolicy } from "@codex-harness/policy";
import { forHost, type TranscriptRecord, type TurnMirror } from "@codex-harness/transcript-mirror";
import { imageCount, textOf } from "../host/input-text.ts";
import type { Job } from "../session/job.ts";
import type { ReadyThread } from "../thread/prepare.ts";

/** Takes each event of a turn after it has been redacted. */
export interface EventReader {
  see(event: TurnEvent): void;
}

/**
 * A turn, review or compaction that runs on the session's thread, with the host's policy in force
 * until it is disposed of. Every event of Codex's or the policy's goes through `pass`.
 */
export class ActiveTurn implements Disposable {
  readonly policy: TurnPolicy;
  /** The host's tools, with the hooks around each. */
  readonly tools: Tool[];
  readonly #job: Job;
  readonly #ready: ReadyThread;
  readonly #mirror: TurnMirror;
  readonly #readers: EventReader[];

  constructor(job: Job, ready: ReadyThread, readers: EventReader[] = []) {
    const { input } = job.request;
    const { plan, loaded, mirror } = ready;
    this.#job = job;
    this.#ready = ready;
    this.#mirror = mirror.startTurn(ready.forMirror(), { hasPrompt: input !== undefined });
    this.#readers = [...readers, this.#mirror];
    this.policy = loaded.policy.beginTurn(loaded.thread, {
      ...this.#person(),
      plan: plan.policy,
      prompt: textOf(input ?? []),
      imagesCount: imageCount(input ?? []),
      model: plan.model,
      isHostTool: (name) => plan.tools.isHostTool(name, job.session.details),
      reviewerDecides: loaded.sandbox.policy.approvalsReviewer !== "user",
      onApproval: ({ start, ...message }) => {
        if (plan.ephemeral) return;
        job.services.trajectories?.add(loaded.thread.id, {
          time: start,
          type: "approval",
          message,
        });
      },
      emit: this.pass,
      signal: job.signal,
    });
    const { tools, dispatcher } = plan.tools.implementations((tool) => this.policy.guard(tool));
    this.policy.serve(dispatcher);
    this.tools = tools;
  }

  /** Enriches the event, redacts it, and only then shows it to the readers, the caller and the hooks. */
  readonly pass = async (raw: TurnEvent): Promise<void> => {
    // Codex repeats some of its warnings about the set-up within a turn.
    if (raw.type === "notice" && this.#job.session.givenNotices.has(raw.message)) return;
    // Deltas are by far the most events, so nothing is awaited unless it must be.
    const enriched = this.#enrich(raw);
    const cleaned = this.policy.clean(enriched instanceof Promise ? await enriched : enriched);
    const event = cleaned instanceof Promise ? await cleaned : cleaned;
    if (!event) return;
    this.#updateSession(event);
    for (const reader of this.#readers) reader.see(event);
    this.#job.caller.emit?.(forHost(event));
    this.policy.observe(event);
  };

  /** Completes the turn's records, and resolves with them. */
  async finish(result: TurnResult): Promise<TranscriptRecord[]> {
    const { records, changes } = await this.#mirror.finish(result);
    this.#job.session.updateInBackground(changes);
    this.#captureModelRequests();
    return records;
  }

  [Symbol.dispose](): void {
    this.policy[Symbol.dispose]();
  }

  /** Adds what Codex's notifications leave out, such as a compaction's summary. */
  #enrich(event: TurnEvent): TurnEvent | Promise<TurnEvent> {
    const { codex, thread } = this.#ready.loaded;
    if (event.type === "compaction") return withSummary(codex, thread.id, event);
    return this.#mirror.enrich(event);
  }

  #updateSession({ type }: TurnEvent): void {
    const { session } = this.#job;
    if (type === "started") session.updateInBackground({ unused: false });
    // Files that were given as input may not outlast a compaction, so they are given again.
    if (type === "compaction")
      session.updateInBackground({ told: { sections: session.details.told?.sections } });
  }

  /** Each approval and question goes into the turn's log. The host's `approve` and `ask` are just the first to see it. */
  #person(): Person {
    const { host, caller } = this.#job;
    // A spread would lose the methods of a host that is an instance of a class.
    const [approve, ask] = [host.approve?.bind(host), host.ask?.bind(host)];
    const { ask: logPrompt } = caller;
    if (!logPrompt) return { approve, ask };
    const person: Person = {};
    if (approve || host.waitForAnswers) {
      person.approve = (approval, signal) =>
        logPrompt(
          { type: "approval", approval: this.policy.redact(approval) },
          { signal, respond: approve && ((wanted) => approve(approval, wanted)) },
        );
    }
    if (ask || host.waitForAnswers) {
      person.ask = async (questions, signal) => {
        const respond = ask && ((wanted: AbortSignal) => ask(questions, wanted));
        const answers = await logPrompt({ type: "question", questions }, { signal, respond });
        this.#mirror.seeAnswers(questions, answers);
        return answers;
      };
    }
    return person;
  }

  #captureModelRequests(): void {
    const { capture, trajectories } = this.#job.services;
    const { codex, thread } = this.#ready.loaded;
    try {
      for (const entry of capture?.take(thread.id, (text) => codex.mask(text)) ?? [])
        trajectories?.add(thread.id, entry);
    } catch (error) {
      const message = `The model's requests could not be captured from this Codex: ${messageOf(error)}`;
      this.#job.lastingNotice(message);
    }
  }
}
