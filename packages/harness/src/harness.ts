import { addAbortListener } from "node:events";
import {
  type Codex,
  type CompactionReport,
  createPool,
  deferredTurn,
  type DeferredTurnContext,
  type StandardSchema,
  type Turn,
  type TurnResult,
} from "@codex-harness/client";
import { checkNamespace } from "@codex-harness/host-tools";
import { createPolicyEngine } from "@codex-harness/policy";
import type { ModelSummary, ReviewTarget } from "@codex-harness/protocol";
import type { Sessions } from "@codex-harness/sessions";
import { Supervisor } from "@codex-harness/supervision";
import {
  ModelRequestCapture,
  readTurns,
  type TracedTurn,
  type Trajectories,
} from "@codex-harness/trajectory";
import type { Channel } from "./active-session.ts";
import { TIME } from "./budgets.ts";
import { checkHost, checkRequest } from "./check-call.ts";
import { connectOptions } from "./connect-options.ts";
import type { Host, SessionRequest, TurnRequest } from "./host.ts";
import { discoverModels } from "./models.ts";
import { EngineRunner } from "./prompt/context-engine.ts";
import { bindSession, detachSession, resetSession } from "./rebind.ts";
import { rewindSession } from "./rewind.ts";
import { runTurn } from "./run-turn.ts";
import { compactSession, reviewSession } from "./session-work.ts";
import type { Settings } from "./settings/resolve.ts";
import type { Shared } from "./shared.ts";
import { Inbox, type InboxOptions } from "./steering/inbox.ts";
import { supervisorHost } from "./supervisor-host.ts";
import type { ThreadBinding, ThreadDetails } from "./threads/binding.ts";
import { SessionThreads } from "./threads/session-threads.ts";

export interface HarnessParts {
  settings: Settings;
  sessions: Sessions<ThreadDetails>;
  /** Where to record the wire. Without it, nothing is recorded. */
  trajectories?: Trajectories | undefined;
  /**
   * The namespace in which the model sees the host's tools. By default `host`, with direct-only tools
   * in `host_direct`. A session that already has tools keeps their namespace until it is reset.
   */
  toolNamespace?: string | undefined;
}

export interface SessionBinding {
  session: string;
  threadId: string;
  cwd: string;
  model: string | undefined;
}

export function createHarness(parts: HarnessParts): Harness {
  return new Harness(parts);
}

/** A session does one thing at a time, in the order asked. Methods that return no `Turn` reject with a `CodexError`. */
export class Harness implements AsyncDisposable {
  /** Other Codex clients' threads: listing, reading, branching and archiving them. */
  readonly supervision: Supervisor;
  readonly #shared: Shared;
  readonly #resources: AsyncDisposableStack = new AsyncDisposableStack();
  readonly #closing: AbortController = new AbortController();
  readonly #working: Set<Promise<unknown>> = new Set();
  #closed: Promise<void> | undefined;

  constructor({ settings, sessions, trajectories, toolNamespace }: HarnessParts) {
    if (toolNamespace !== undefined) checkNamespace(toolNamespace);
    const capture = this.#resources.use(
      settings.captureModelRequests && trajectories ? new ModelRequestCapture() : undefined,
    );
    const policies = this.#resources.use(createPolicyEngine(settings.nativeHookRelay));
    const pool = createPool({ idleMs: TIME.idleServer });
    const threads = this.#resources.adopt(
      new SessionThreads({ settings, sessions, pool, policies }),
      (each) => each.close(),
    );
    // Closed before the threads: a server ends them all faster than it unloads each.
    this.#resources.use(pool);
    this.#resources.defer(() => threads.releasePermissions());
    const engines = new EngineRunner();
    this.#shared = {
      settings,
      toolNamespace,
      sessions,
      pool,
      threads,
      policies,
      engines,
      trajectories,
      capture,
    };
    this.supervision = new Supervisor(supervisorHost(this.#shared));
  }

  /** Runs one turn. Every failure is a value in the result. */
  run<Output>(
    request: TurnRequest &
      ({ output: StandardSchema<Output> } | { outputSchema: StandardSchema<Output> }),
    host?: Host,
  ): Turn<Output>;
  run(request: TurnRequest, host?: Host): Turn;
  run(request: TurnRequest, host: Host = {}): Turn<unknown> {
    return this.#turn(request, host, (context) => runTurn(this.#shared, request, host, context));
  }

  /** For messages that may arrive while a turn runs. `quietMs` is by default the `steering.quietMs` setting. */
  inbox(options: InboxOptions): Inbox {
    return new Inbox({
      ...options,
      quietMs: options.quietMs ?? this.#shared.settings.steering.quietMs,
    });
  }

  /** Runs Codex's code review on the session's thread. */
  review(request: SessionRequest, target: ReviewTarget, host: Host = {}): Turn {
    return this.#turn(request, host, (context) =>
      reviewSession(this.#shared, request, target, host, context),
    );
  }

  compact(request: SessionRequest, host: Host = {}): Promise<CompactionReport> {
    return this.#work(request, host, (channel) =>
      compactSession(this.#shared, request, host, channel),
    );
  }

  /** Drops the last turns from the thread and the mirror, and resolves with their prompts. Files stay as they are. */
  rewind(request: SessionRequest, count: number, host: Host = {}): Promise<string[]> {
    return this.#work(request, host, (channel) =>
      rewindSession(this.#shared, request, count, host, channel),
    );
  }

  /** Binds the session to a thread that Codex already has, whose conversation becomes the session's. */
  resume(request: SessionRequest, threadId: string, host: Host = {}): Promise<void> {
    return this.#work(request, host, (channel) =>
      bindSession(this.#shared, request, threadId, host, channel),
    );
  }

  /** Leaves the thread. The next turn starts a new one, from the conversation so far. */
  detach(request: SessionRequest): Promise<void> {
    return this.#work(request, {}, (channel) =>
      detachSession(this.#shared, request.session, channel),
    );
  }

  /** Drops the binding and starts the mirror afresh. */
  reset(request: SessionRequest, host: Host = {}): Promise<void> {
    return this.#work(request, host, (channel) =>
      resetSession(this.#shared, request.session, host, channel),
    );
  }

  async binding(session: string): Promise<SessionBinding | undefined> {
    const found = this.#shared.sessions.get(session);
    return found && describe({ session, ...found })[0];
  }

  /** The sessions that have a thread, the most recently bound first. */
  async bindings(): Promise<SessionBinding[]> {
    return this.#shared.sessions.list().flatMap(describe);
  }

  /** The session's recorded turns, oldest first. Nothing if this harness keeps no trajectories. */
  async trace(session: string): Promise<TracedTurn[] | undefined> {
    const { sessions, trajectories } = this.#shared;
    const bound = sessions.get(session);
    const threadIds = bound ? [...bound.details.earlierThreadIds, bound.threadId] : [];
    return trajectories && threadIds.flatMap((id) => readTurns(trajectories, id));
  }

  async models(host: Host = {}): Promise<ModelSummary[]> {
    checkHost(host);
    const models = await discoverModels(this.#shared.settings, (work, signal) =>
      this.withCodex(host, work, signal),
    );
    return models.filter(({ hidden }) => !hidden);
  }

  /** Lends the connection that this host's turns use. */
  async withCodex<T>(
    host: Host,
    work: (codex: Codex) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    checkHost(host);
    await using lease = await this.#shared.pool.lease({
      ...connectOptions(this.#shared, host),
      signal,
    });
    return await work(lease.codex);
  }

  /** Stops all work and every app-server, and waits for observers. The parts that were given stay open. */
  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#working);
    await Promise.all([this.#resources.disposeAsync(), this.#shared.engines.settled()]);
  }

  #turn(
    request: SessionRequest,
    host: Host,
    body: (context: DeferredTurnContext<undefined>) => Promise<TurnResult>,
  ): Turn {
    try {
      checkRequest(request);
      checkHost(host);
    } catch (error) {
      return deferredTurn(() => Promise.reject(error));
    }
    const turn = deferredTurn(body, request.signal);
    const closing = addAbortListener(this.#closing.signal, () => void turn.interrupt());
    void this.#track(turn.result).then(() => closing[Symbol.dispose]());
    return turn;
  }

  async #work<T>(
    request: SessionRequest,
    host: Host,
    body: (channel: Channel) => Promise<T>,
  ): Promise<T> {
    checkRequest(request);
    checkHost(host);
    const { signal, onEvent } = request;
    return await this.#track(
      body({
        signal: AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]),
        emit: onEvent ?? (() => {}),
        unheard: !onEvent,
      }),
    );
  }

  #track<T>(work: Promise<T>): Promise<T> {
    this.#working.add(work);
    return work.finally(() => this.#working.delete(work));
  }
}

function describe({
  session,
  threadId,
  details,
}: ThreadBinding & { session: string }): SessionBinding[] {
  const { cwd, branch, model = branch?.pinned?.model } = details;
  return details.detached ? [] : [{ session, threadId, cwd, model }];
}
