import { type Codex, CodexError, type ConnectOptions } from "@codex-harness/client";
import {
  archiveThread,
  type Conversation,
  type ConversationQuery,
  discardThread,
  type HostPage,
  listThreads,
  pageOrFailure,
  readConversation,
  readHistory,
  type ThreadPage,
  type ThreadQuery,
  type ThreadSummary,
} from "@codex-harness/supervision";
import type { TranscriptSink } from "@codex-harness/transcript-mirror";
import { supervisionOptions } from "../connect-options.ts";
import type { Host } from "../host.ts";
import { usersWords } from "../prompt/build-prompt.ts";
import type { Shared } from "../shared.ts";
import type { ThreadBinding } from "../threads/binding.ts";
import { type Branch, requireSameHome, requireSupervision } from "./branch.ts";

/** `agentHome` matters only where `appServer.homeScope` is written as `agent`. */
export interface SupervisionCall extends Pick<Host, "agentHome"> {
  signal?: AbortSignal | undefined;
}

export interface BranchRequest {
  threadId: string;
  session: string;
  /** Called once the source has been read, to give the session's mirror. It must be safe to repeat. */
  transcript(
    source: ThreadSummary,
  ): Pick<TranscriptSink, "append"> | Promise<Pick<TranscriptSink, "append">>;
}

export interface BranchReport {
  session: string;
  sourceThreadId: string;
  lastTurnId: string;
  /** What was copied. Absent if the session was this thread's branch already. */
  copied: { messages: number; truncated: boolean; unfinishedTurns: number } | undefined;
}

export interface BranchBinding {
  session: string;
  sourceThreadId: string;
  /** False while its history is being copied, or if that was cut short. */
  ready: boolean;
  /** These three are known from its first turn on. */
  threadId: string | undefined;
  model: string | undefined;
  modelProvider: string | undefined;
}

/** Held to branch and to archive, so that no source goes while it is being branched. No session is named so. */
const SOURCES_LOCK = "\0supervision";

/** Other Codex clients' threads. Whatever reaches Codex for them needs `supervision.enabled`. */
export class Supervisor {
  readonly #shared: Shared;

  constructor(shared: Shared) {
    this.#shared = shared;
  }

  /** The names of `supervision.remotes`. */
  get remotes(): string[] {
    return Object.keys(this.#shared.settings.supervision.remotes);
  }

  list(query: ThreadQuery = {}, call: SupervisionCall = {}): Promise<ThreadPage> {
    return this.withCodex(call, (codex) =>
      listThreads(codex, query, { signal: call.signal, usersWords }),
    );
  }

  /** A remote that is down or slow gives a page with an `error`. */
  async listRemote(name: string, query: ThreadQuery = {}, signal?: AbortSignal): Promise<HostPage> {
    const { settings, pool } = this.#shared;
    requireSupervision(settings);
    if (!this.remotes.includes(name))
      throw new CodexError("invalid", `supervision.remotes has no "${name}".`);
    const remote: ConnectOptions = { ...settings.supervision.remotes[name] };
    return pageOrFailure(
      async (wanted) => {
        await using lease = await pool.lease({ ...remote, signal: wanted });
        return await listThreads(lease.codex, query, { signal: wanted, usersWords });
      },
      { signal },
    );
  }

  read(
    threadId: string,
    query: ConversationQuery = {},
    call: SupervisionCall = {},
  ): Promise<Conversation> {
    return this.withCodex(call, (codex) =>
      readConversation(codex, threadId, query, { signal: call.signal, usersWords }),
    );
  }

  /** Makes a new session a model-locked branch of the thread. Repeating it makes no second one. */
  async branch(request: BranchRequest, call: SupervisionCall = {}): Promise<BranchReport> {
    const { sessions, settings } = this.#shared;
    const { session } = request;
    const { signal } = call;
    requireSupervision(settings);
    // Before the lock too, which a running turn of the branch would be holding.
    const early = this.#finished(request);
    if (early) return early;
    using _session = await sessions.lock(session, { signal });
    using _sources = await sessions.lock(SOURCES_LOCK, { signal });
    return (
      this.#finished(request) ??
      (await this.withCodex(call, (codex) => this.#create(codex, request, signal)))
    );
  }

  branches(): BranchBinding[] {
    return this.#shared.sessions.list().flatMap((each) => describe(each.session, each) ?? []);
  }

  branchOf(session: string): BranchBinding | undefined {
    const binding = this.#shared.sessions.get(session);
    return binding && describe(session, binding);
  }

  /** By thread id, words for the session that runs on it or has yet to start from it. */
  usersOfThreads(): Map<string, string> {
    const users = new Map<string, string>();
    for (const { session, threadId, details } of this.#shared.sessions.list()) {
      const { branch, detached } = details;
      if (branch && branch.phase !== "committed")
        users.set(branch.snapshot.threadId, `the branch "${session}", until its first turn`);
      if (!detached) users.set(threadId, `the session "${session}"`);
    }
    return users;
  }

  /** Ends a branch: its binding goes and its mirror starts afresh. Its thread stays in Codex. */
  async release(session: string, host: Host & SupervisionCall = {}): Promise<void> {
    const { sessions, threads } = this.#shared;
    const { signal, transcript } = host;
    using _session = await sessions.lock(session, { signal });
    const { threadId, details } = sessions.get(session) ?? {};
    if (!details?.branch)
      throw new CodexError("not-found", `The session "${session}" is not a branch.`);
    // A branch whose server is gone must still be able to end.
    if (threadId && details.branch.phase !== "committed")
      await this.withCodex(host, (codex) => discardThread(codex, threadId)).catch(() => {});
    await transcript?.reset();
    await threads.forget(session);
  }

  /** Resolves with the ids of the thread and of the descendants that went with it. */
  async archive(
    threadId: string,
    { confirmed, ...call }: SupervisionCall & { confirmed: boolean },
  ): Promise<string[]> {
    const { sessions } = this.#shared;
    const { signal } = call;
    using _sources = await sessions.lock(SOURCES_LOCK, { signal });
    let users: Map<string, string> | undefined;
    // Read as late as can be: after the descendants have been listed.
    const usedBy = (id: string): string | undefined => (users ??= this.usersOfThreads()).get(id);
    return await this.withCodex(call, (codex) =>
      archiveThread(codex, threadId, { confirmed, usedBy, signal }),
    );
  }

  /** Lends the connection that supervision, and every branch, uses. */
  async withCodex<T>(call: SupervisionCall, work: (codex: Codex) => Promise<T>): Promise<T> {
    requireSupervision(this.#shared.settings);
    await using lease = await this.#shared.pool.lease({
      ...supervisionOptions(this.#shared, call),
      signal: call.signal,
    });
    return await work(lease.codex);
  }

  /** The report for a session that is this branch already. Throws if it is anything else. */
  #finished({ session, threadId }: BranchRequest): BranchReport | undefined {
    const binding = this.#shared.sessions.get(session);
    if (!binding) return undefined;
    const { branch } = binding.details;
    if (branch?.snapshot.threadId !== threadId.toLowerCase()) {
      throw new CodexError(
        "invalid",
        `The session "${session}" has a conversation already. Give the branch a new name.`,
      );
    }
    return branch.phase === "mirroring" ? undefined : reportOf(session, branch, undefined);
  }

  async #create(
    codex: Codex,
    { session, threadId, transcript }: BranchRequest,
    signal: AbortSignal | undefined,
  ): Promise<BranchReport> {
    const { sessions, settings } = this.#shared;
    const begun = sessions.get(session)?.details.branch;
    if (begun) requireSameHome(codex, begun);
    const history = await readHistory(codex, begun?.snapshot ?? { threadId }, {
      signal,
      usersWords,
    });
    const { source, snapshot, messages, truncated, laterTurns } = history;
    const branch = { snapshot, server: settings.supervision.server, codexHome: codex.codexHome };
    const record = (phase: Branch["phase"]): void =>
      sessions.set(session, withoutThread(source, { ...branch, phase }));

    record("mirroring");
    const mirror = await transcript(source);
    await mirror.append(messages.map((message) => ({ ...message, threadId: source.id })));
    record("pending");
    const copied = { messages: messages.length, truncated, unfinishedTurns: laterTurns };
    return reportOf(session, branch, copied);
  }
}

function reportOf(
  session: string,
  { snapshot }: Pick<Branch, "snapshot">,
  copied: BranchReport["copied"],
): BranchReport {
  return { session, sourceThreadId: snapshot.threadId, lastTurnId: snapshot.lastTurnId, copied };
}

function withoutThread({ cwd, modelProvider }: ThreadSummary, branch: Branch): ThreadBinding {
  const nothingYet = { tools: {}, searchable: false, earlierThreadIds: [], unused: true };
  return { threadId: "", details: { cwd, modelProvider, ...nothingYet, detached: true, branch } };
}

function describe(
  session: string,
  { threadId, details }: ThreadBinding,
): BranchBinding | undefined {
  if (!details.branch) return undefined;
  const { snapshot, phase, pinned } = details.branch;
  return {
    session,
    sourceThreadId: snapshot.threadId,
    ready: phase !== "mirroring",
    threadId: phase === "committed" ? threadId : undefined,
    model: pinned?.model,
    modelProvider: pinned?.modelProvider,
  };
}
