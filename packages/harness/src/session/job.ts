import { addAbortListener } from "node:events";
import {
  CodexError,
  type DeferredTurnContext,
  messageOf,
  type TurnEvent,
  type TurnResult,
  type WaitingOn,
} from "@codex-harness/client";
import type { PolicyEngine } from "@codex-harness/policy";
import { LeaseLostError, type Sessions } from "@codex-harness/sessions";
import type { ModelRequestCapture, Trajectories } from "@codex-harness/trajectory";
import type { Transcripts } from "@codex-harness/transcript-mirror";
import type { Host, SessionRequest, TurnRequest } from "../host/host.ts";
import type { EngineRunner } from "../prompt/context-engine.ts";
import type { Servers } from "../servers/servers.ts";
import type { Settings } from "../settings/resolve.ts";
import type { ThreadDetails } from "./details.ts";
import type { SessionOwner } from "./owner.ts";
import type { Session } from "./session.ts";

/** The parts of one harness, which all of its jobs share. */
export interface Services {
  settings: Settings;
  toolNamespace: string | undefined;
  /** The files and folders in which the harness keeps its state. */
  statePaths: readonly string[];
  sessions: Sessions<ThreadDetails>;
  transcripts: Transcripts | undefined;
  trajectories: Trajectories | undefined;
  capture: ModelRequestCapture | undefined;
  owner: SessionOwner;
  servers: Servers;
  policies: PolicyEngine;
  engines: EngineRunner;
}

/** Where a job's events go. For a turn or a review that is the context of the client's `deferredTurn`, whose `emit` appends to the turn's log. */
export interface Caller {
  signal: AbortSignal;
  emit?: ((event: TurnEvent) => void) | undefined;
  ask?: DeferredTurnContext<unknown>["ask"] | undefined;
}

/** One call of a harness's method, which has a session to itself: a turn, a compaction, a rewind and so on. */
export class Job<Request extends SessionRequest = SessionRequest & Partial<TurnRequest>> {
  readonly services: Services;
  readonly session: Session;
  readonly request: Request;
  readonly host: Host;
  readonly caller: Caller;
  readonly #stop: AbortController = new AbortController();

  /** Waits for the session, runs `steps` on it, and stores what they changed. */
  static async run<Request extends SessionRequest, Result>(
    call: Pick<Job<Request>, "services" | "request" | "host" | "caller">,
    steps: (job: Job<Request>) => Promise<Result>,
  ): Promise<Result> {
    const { signal, emit } = call.caller;
    const onWait = (): void => emit?.({ type: "waiting", on: "thread" });
    await using inUse = await call.services.owner.take(call.request.session, { signal, onWait });
    const { session } = inUse;
    const job = new Job(call, session);
    using _stopped = job.#stopWhen(signal);
    using _lost = job.#stopWhen(session.lease.lost);
    try {
      return await steps(job);
    } catch (cause) {
      if (!(cause instanceof LeaseLostError)) throw cause;
      throw new CodexError("busy", cause.message, { cause });
    } finally {
      await session.flush().catch((error: unknown) => {
        if (error instanceof LeaseLostError) return;
        job.lastingNotice(`The session's state could not be saved: ${messageOf(error)}`);
      });
    }
  }

  private constructor(
    call: Pick<Job<Request>, "services" | "request" | "host" | "caller">,
    session: Session,
  ) {
    this.services = call.services;
    this.request = call.request;
    this.host = call.host;
    this.caller = call.caller;
    this.session = session;
  }

  /** Aborts when the caller stops the job, or the session's lease is lost. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Without a listener, whatever the user must see is kept for a later job. */
  get hasListener(): boolean {
    return this.caller.emit !== undefined;
  }

  waitingOn(on: WaitingOn): void {
    this.caller.emit?.({ type: "waiting", on });
  }

  notice(message: string, { lasting }: { lasting?: boolean } = {}): void {
    const masked = this.session.loaded?.codex.mask(message) ?? message;
    this.caller.emit?.({ type: "notice", message: masked, ...(lasting && { lasting }) });
  }

  /** A notice that still matters after the turn. */
  readonly lastingNotice = (message: string): void => this.notice(message, { lasting: true });

  /** A lasting notice about the session's set-up, which every turn would otherwise repeat. */
  noticeOnce(message: string, key: string = message): void {
    const { givenNotices } = this.session;
    if (!this.hasListener || givenNotices.has(key)) return;
    givenNotices.add(key);
    this.lastingNotice(message);
  }

  /** A turn that was stopped because another process took its session has failed. It was not interrupted. */
  failIfSessionLost(result: TurnResult): TurnResult {
    const { lost } = this.session.lease;
    if (!lost.aborted || this.caller.signal.aborted || result.status !== "interrupted")
      return result;
    return {
      ...result,
      status: "failed",
      error: { kind: "busy", message: messageOf(lost.reason) },
    };
  }

  // `AbortSignal.any` would leave a trace of every turn in a lease's signal, which can last for days.
  #stopWhen(signal: AbortSignal): Disposable {
    const stop = (): void => this.#stop.abort(signal.reason);
    if (signal.aborted) stop();
    return addAbortListener(signal, stop);
  }
}
