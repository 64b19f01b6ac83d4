import { addAbortListener } from "node:events";
import {
  type Codex,
  type CompactionReport,
  deferredTurn,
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
import type { Transcripts } from "@codex-harness/transcript-mirror";
import { checkHost, checkRequest, checkTurnRequest } from "./host/check-call.ts";
import type { Host, SessionRequest, TurnRequest } from "./host/host.ts";
import { Inbox, type InboxOptions } from "./inbox/inbox.ts";
import { compactSession } from "./operations/compact.ts";
import { detachSession, resetSession, resumeInSession } from "./operations/rebind.ts";
import { reviewSession } from "./operations/review.ts";
import { checkRewindCount, rewindSession } from "./operations/rewind.ts";
import { EngineRunner } from "./prompt/context-engine.ts";
import { discoverModels } from "./servers/models.ts";
import { Servers } from "./servers/servers.ts";
import type { ThreadBinding, ThreadDetails } from "./session/details.ts";
import { Job, type Services } from "./session/job.ts";
import { SessionOwner } from "./session/owner.ts";
import { supervisorHost } from "./session/supervisor-host.ts";
import type { Settings } from "./settings/resolve.ts";
import type { Follow } from "./turn/attempt.ts";
import { runTurn } from "./turn/run.ts";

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

/** What `openHarness` adds. The harness takes over what `stores` holds, and closes it last. */
interface OwnState {
  folder: string;
  transcripts: Transcripts;
  stores: DisposableStack;
}

/** Makes a harness from parts of your own, which it leaves open. `openHarness` is the short way. */
export function createHarness(parts: HarnessParts): Harness {
  return new Harness(parts);
}

/** A session does one thing at a time, in the order asked. Methods that return no `Turn` reject with a `CodexError`. */
export class Harness implements AsyncDisposable {
  /** Other Codex clients' threads: listing, reading, branching and archiving them. */
  readonly supervision: Supervisor;
  readonly #services: Services;
  readonly #resources: AsyncDisposableStack = new AsyncDisposableStack();
  readonly #closing: AbortController = new AbortController();
  readonly #working: Set<Promise<unknown>> = new Set();
  #closed: Promise<void> | undefined;

  constructor({ settings, sessions, trajectories, toolNamespace }: HarnessParts, own?: OwnState) {
    if (toolNamespace !== undefined) checkNamespace(toolNamespace);
    // These are closed in the opposite order.
    const resources = this.#resources;
    resources.use(own?.stores.move());
    const captures = settings.captureModelRequests && trajectories;
    const capture = resources.use(captures ? new ModelRequestCapture() : undefined);
    const policies = resources.use(createPolicyEngine(settings.nativeHookRelay));
    const owner = resources.adopt(new SessionOwner(sessions), (each) => each.close());
    // A server that stops ends all of its threads faster than it would unload each.
    const servers = resources.use(new Servers(settings, { trajectories, capture }));
    resources.defer(() => owner.releasePermissions());
    this.#services = {
      settings,
      toolNamespace,
      statePaths: own ? [own.folder] : [...sessions.paths, ...(trajectories?.paths ?? [])],
      sessions,
      transcripts: own?.transcripts,
      trajectories,
      capture,
      owner,
      servers,
      policies,
      engines: new EngineRunner(),
    };
    this.supervision = new Supervisor(supervisorHost(this.#services));
  }

  /** Runs one turn. Every failure is a value in the result. */
  run<Output>(
    request: TurnRequest &
      ({ output: StandardSchema<Output> } | { outputSchema: StandardSchema<Output> }),
    host?: Host,
  ): Turn<Output>;
  run(request: TurnRequest, host?: Host): Turn;
  run(request: TurnRequest, host: Host = {}): Turn<unknown> {
    return this.#turn(request, checkTurnRequest, host, runTurn);
  }

  /** For messages that may arrive while a turn runs. `quietMs` is by default the `steering.quietMs` setting. */
  inbox(options: InboxOptions): Inbox {
    return new Inbox({
      ...options,
      quietMs: options.quietMs ?? this.#services.settings.steering.quietMs,
    });
  }

  /** Runs Codex's code review on the session's thread. */
  review(request: SessionRequest, target: ReviewTarget, host: Host = {}): Turn {
    return this.#turn(request, checkRequest, host, (job, follow) =>
      reviewSession(job, target, follow),
    );
  }

  /** Has Codex replace the thread's history with a summary. */
  compact(request: SessionRequest, host: Host = {}): Promise<CompactionReport> {
    return this.#operation(request, host, compactSession);
  }

  /** Drops the last turns from the thread and the mirror, and resolves with their prompts. Files stay as they are. */
  async rewind(request: SessionRequest, count: number, host: Host = {}): Promise<string[]> {
    checkRewindCount(count);
    return await this.#operation(request, host, (job) => rewindSession(job, count));
  }

  /** Binds the session to a thread that Codex already has, whose conversation becomes the session's. */
  resume(request: SessionRequest, threadId: string, host: Host = {}): Promise<void> {
    return this.#operation(request, host, (job) => resumeInSession(job, threadId));
  }

  /** Leaves the thread. The next turn starts a new one, from the conversation so far. */
  detach(request: SessionRequest): Promise<void> {
    return this.#operation(request, {}, detachSession);
  }

  /** Drops the binding and starts the mirror afresh. */
  reset(request: SessionRequest, host: Host = {}): Promise<void> {
    return this.#operation(request, host, resetSession);
  }

  /** The session's thread, folder and model, if it has a thread. */
  async binding(session: string): Promise<SessionBinding | undefined> {
    const found = await this.#services.sessions.get(session);
    return found && describe({ session, ...found })[0];
  }

  /** The sessions that have a thread, the most recently bound first. */
  async bindings(): Promise<SessionBinding[]> {
    return (await this.#services.sessions.list()).flatMap(describe);
  }

  /** The session's recorded turns, oldest first. Nothing if this harness keeps no trajectories. */
  async trace(session: string): Promise<TracedTurn[] | undefined> {
    const { sessions, trajectories } = this.#services;
    const bound = await sessions.get(session);
    const threadIds = bound ? [...bound.details.earlierThreadIds, bound.threadId] : [];
    return trajectories && threadIds.flatMap((id) => readTurns(trajectories, id));
  }

  /** The server's models, or those of the pinned Codex if the server cannot say in time. */
  async models(host: Host = {}): Promise<ModelSummary[]> {
    checkHost(host);
    const models = await discoverModels(this.#services.settings, (work, signal) =>
      this.withCodex(host, work, signal),
    );
    return models.filter(({ hidden }) => !hidden);
  }

  /** Lends the connection that this host's turns use. A branch's turns use that of `supervision.withCodex`. */
  async withCodex<T>(
    host: Host,
    work: (codex: Codex) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    checkHost(host);
    const { servers } = this.#services;
    await using connection = await servers.connect(servers.forHost(host), signal);
    return await work(connection.codex);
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
    await Promise.all([this.#resources.disposeAsync(), this.#services.engines.settled()]);
  }

  #turn<Request extends SessionRequest>(
    request: Request,
    check: (request: Request) => void,
    host: Host,
    steps: (job: Job<Request>, follow: Follow) => Promise<TurnResult>,
  ): Turn {
    try {
      check(request);
      checkHost(host);
    } catch (error) {
      return deferredTurn(() => Promise.reject(error));
    }
    const turn: Turn = deferredTurn((caller) => {
      const call = { services: this.#services, request, host, caller };
      return Job.run(call, (job) => steps(job, caller.follow));
    }, request.signal);
    const closing = addAbortListener(this.#closing.signal, () => void turn.interrupt());
    void this.#track(turn.result).then(() => closing[Symbol.dispose]());
    return turn;
  }

  async #operation<T>(
    request: SessionRequest,
    host: Host,
    steps: (job: Job) => Promise<T>,
  ): Promise<T> {
    checkRequest(request);
    checkHost(host);
    const { signal: stop, onEvent: emit } = request;
    const signal = AbortSignal.any([this.#closing.signal, ...(stop ? [stop] : [])]);
    const call = { services: this.#services, request, host, caller: { signal, emit } };
    return await this.#track(Job.run(call, steps));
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
