import { type Codex, CodexError } from "@codex-harness/client";
import { archiveThread } from "./archive.ts";
import { listThreads, type ThreadPage, type ThreadQuery } from "./catalogue.ts";
import {
  type BranchReport,
  type BranchRequest,
  createBranch,
  existingBranch,
} from "./create-branch.ts";
import { type HostPage, pageOrFailure } from "./hosts.ts";
import { type Conversation, type ConversationQuery, readConversation } from "./messages.ts";
import type { ReadOptions } from "./summary.ts";
import type { SessionState, SupervisionCall, SupervisorHost } from "./supervisor-host.ts";
import { discardThread } from "./thread-files.ts";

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

interface ReleaseCall extends SupervisionCall {
  /** The session's mirror. */
  transcript?: { reset(): void | Promise<void> } | undefined;
}

/** Other Codex clients' threads, and the sessions that are branches of them. To reach Codex it must be enabled. */
export class Supervisor {
  readonly #host: SupervisorHost;

  constructor(host: SupervisorHost) {
    this.#host = host;
  }

  /** The names of the other machines that `listRemote` takes. */
  get remotes(): string[] {
    return Object.keys(this.#host.settings.remotes);
  }

  list(query: ThreadQuery = {}, call: SupervisionCall = {}): Promise<ThreadPage> {
    return this.withCodex(call, (codex) => listThreads(codex, query, this.#readOptions(call)));
  }

  /** A remote that is down or slow gives a page with an `error`. */
  async listRemote(name: string, query: ThreadQuery = {}, signal?: AbortSignal): Promise<HostPage> {
    this.#requireEnabled();
    if (!this.remotes.includes(name))
      throw new CodexError("invalid", `supervision.remotes has no "${name}".`);
    return pageOrFailure(
      async (abandon) => {
        const call = { signal: abandon };
        await using connection = await this.#host.connect(call, this.#host.settings.remotes[name]);
        return await listThreads(connection.codex, query, this.#readOptions(call));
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
      readConversation(codex, threadId, query, this.#readOptions(call)),
    );
  }

  /** Makes a new session a model-locked branch of the thread. Repeating it makes no second one. */
  async branch(request: BranchRequest, call: SupervisionCall = {}): Promise<BranchReport> {
    this.#requireEnabled();
    // This looks before it waits for the session too, which a running turn of the branch would be holding.
    const existing = existingBranch(request, await this.#host.read(request.session));
    if (existing) return existing;
    await using held = await this.#host.hold(request.session, call.signal);
    await using _sources = await this.#host.lockSources(call.signal);
    const options = { ...this.#readOptions(call), server: this.#host.settings.server };
    return (
      existingBranch(request, held.state) ??
      (await this.withCodex(call, (codex) => createBranch(codex, held, request, options)))
    );
  }

  async branches(): Promise<BranchBinding[]> {
    const states = await this.#host.readAll();
    return states.flatMap((state) => describeBranch(state.session, state) ?? []);
  }

  async branchOf(session: string): Promise<BranchBinding | undefined> {
    return describeBranch(session, await this.#host.read(session));
  }

  /** By thread id, words for the session that runs on it or has yet to start from it. */
  async usersOfThreads(): Promise<Map<string, string>> {
    const users = new Map<string, string>();
    for (const { session, threadId, branch, detached } of await this.#host.readAll()) {
      if (branch && branch.phase !== "committed")
        users.set(branch.snapshot.threadId, `the branch "${session}", until its first turn`);
      if (!detached) users.set(threadId, `the session "${session}"`);
    }
    return users;
  }

  /** Ends a branch: its state is deleted and its mirror starts afresh. Its thread stays in Codex. */
  async release(session: string, call: ReleaseCall = {}): Promise<void> {
    await using held = await this.#host.hold(session, call.signal);
    const { threadId, branch } = held.state ?? {};
    if (!branch) throw new CodexError("not-found", `The session "${session}" is not a branch.`);
    // A failure is ignored, since a branch whose server is gone must still be able to end.
    if (threadId && branch.phase !== "committed")
      await this.withCodex(call, (codex) => discardThread(codex, threadId)).catch(() => {});
    await call.transcript?.reset();
    await held.forget();
  }

  /** Resolves with the ids of the thread and of the descendants that went with it. */
  async archive(
    threadId: string,
    { confirmed, ...call }: SupervisionCall & { confirmed: boolean },
  ): Promise<string[]> {
    const { signal } = call;
    await using _sources = await this.#host.lockSources(signal);
    // The sessions are read as late as can be, which is after the descendants have been listed.
    let users: Map<string, string> | undefined;
    const usedBy = async (id: string): Promise<string | undefined> => {
      users ??= await this.usersOfThreads();
      return users.get(id);
    };
    return await this.withCodex(call, (codex) =>
      archiveThread(codex, threadId, { confirmed, usedBy, signal }),
    );
  }

  /** Lends the connection that supervision, and every branch, uses. */
  async withCodex<T>(call: SupervisionCall, work: (codex: Codex) => Promise<T>): Promise<T> {
    this.#requireEnabled();
    await using connection = await this.#host.connect(call);
    return await work(connection.codex);
  }

  #requireEnabled(): void {
    if (!this.#host.settings.enabled)
      throw new CodexError("policy", "Supervision is off. Set supervision.enabled to true.");
  }

  #readOptions({ signal }: SupervisionCall): ReadOptions {
    return { signal, usersWords: this.#host.usersWords };
  }
}

function describeBranch(
  session: string,
  state: SessionState | undefined,
): BranchBinding | undefined {
  if (!state?.branch) return undefined;
  const { snapshot, phase, pinned } = state.branch;
  return {
    session,
    sourceThreadId: snapshot.threadId,
    ready: phase !== "mirroring",
    threadId: phase === "committed" ? state.threadId : undefined,
    model: pinned?.model,
    modelProvider: pinned?.modelProvider,
  };
}
