import { statSync } from "node:fs";
import { type Codex, CodexError, type ConnectOptions, type Pool } from "@codex-harness/client";
import { hasDispatcher } from "@codex-harness/host-tools";
import type { PolicyEngine, PolicyPlan } from "@codex-harness/policy";
import type { ModelSummary } from "@codex-harness/protocol";
import { prepareSandbox, type SandboxRequest, type ThreadSandbox } from "@codex-harness/sandbox";
import type { Sessions } from "@codex-harness/sessions";
import { type BranchTurn, discardThread } from "@codex-harness/supervision";
import type { ThreadBinding, ThreadDetails } from "./binding.ts";
import { BindingKeeper } from "./binding-keeper.ts";
import { hookedOpener, type Loading } from "./load-thread.ts";
import { GivenNotices } from "./given-notices.ts";
import type { SessionRequest } from "../host.ts";
import { canSearchTools, discoverModels } from "../models.ts";
import { needsToolServer, openThread, reasonToMove, type ThreadNeeds } from "./open-thread.ts";
import type { Settings } from "../settings/resolve.ts";
import { openBranch } from "./open-branch.ts";
import { unload, type WarmThread, WarmThreads } from "./warm-threads.ts";

/** Where a session stands, before anything is loaded. */
export interface Place {
  session: string;
  generation: string | undefined;
  binding: ThreadBinding | undefined;
  cwd: string;
  model: string | undefined;
}

export type Purpose = Pick<ThreadNeeds, "sameThread" | "projection" | "cure">;

export interface CheckoutRequest
  extends
    Purpose,
    Loading,
    Pick<ThreadNeeds, "carry" | "lacksHistory" | "needsDispatcher" | "notice" | "onMove"> {
  connection: ConnectOptions;
  plan: PolicyPlan;
  sandbox: SandboxRequest;
  branch: BranchTurn | undefined;
  /** Nobody would see a notice, so those about the set-up are kept for a later turn. */
  unheard: boolean | undefined;
  options: Omit<ThreadNeeds["options"], "cwd">;
}

/** A session's thread, held for one turn. Disposing of it keeps the thread warm for the next. */
export interface Checkout extends Disposable, Pick<WarmThread, "thread" | "threadPolicy" | "memo"> {
  readonly codex: Codex;
  /** The policy that its turns run under. */
  readonly policy: ThreadSandbox["policy"];
  /** The notices about its set-up that the session has had. Codex may repeat one within a turn. */
  readonly givenNotices: ReadonlySet<string>;
  /** Whether the thread was started just now. */
  readonly isNew: boolean;
  /** Whether the thread held any of the conversation when it was checked out. */
  readonly hadHistory: boolean;
  readonly details: ThreadDetails;
  /** Writes to the store only if something differs. */
  update(change: Partial<ThreadDetails>): void;
  /** The same once a turn is under way, when a store that fails costs only a notice. */
  note(change: Partial<ThreadDetails>): void;
  /** Goes back to the model that the session had before, as when this one does not exist. */
  forgetModel(): void;
}

interface Parts {
  settings: Settings;
  sessions: Sessions<ThreadDetails>;
  pool: Pool;
  policies: PolicyEngine;
}

/** Keeps each session bound to a thread, and that thread loaded. The caller holds the session's lock. */
export class SessionThreads {
  readonly #parts: Parts;
  readonly #warm: WarmThreads = new WarmThreads();
  readonly #givenNotices: GivenNotices = new GivenNotices();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  locate({ session, generation, cwd, model, modelLocked }: SessionRequest): Place {
    const stored = this.#parts.sessions.get(session);
    if (stored?.details.branch) {
      const folder = (modelLocked ? undefined : cwd) ?? stored.details.cwd;
      return { session, generation, binding: stored, cwd: folder, model: undefined };
    }
    const binding = stored?.details.generation === generation ? stored : undefined;
    return {
      session,
      generation,
      binding,
      cwd: cwd ?? binding?.details.cwd ?? process.cwd(),
      model: model ?? binding?.details.model,
    };
  }

  async checkOut(place: Place, request: CheckoutRequest): Promise<Checkout> {
    const { session, generation, binding, cwd, model } = place;
    if (request.sameThread && (!binding || binding.details.detached))
      throw new CodexError(
        "not-found",
        `The session "${session}" has no thread yet. Run a turn in it first.`,
      );
    if (!request.connection.url) requireFolder(cwd);
    const { warm, details } = await this.#load(place, request);
    const givenNotices = this.#givenNotices.of(session);
    function noticeOnce(message: string, key: string = message): void {
      if (request.unheard || givenNotices.has(key)) return;
      givenNotices.add(key);
      request.notice(message);
    }
    const { thread, threadPolicy, sandbox, memo, lease } = warm;
    const keeper = new BindingKeeper(
      { threadId: thread.id, details },
      {
        stored: binding,
        store: (next) => this.#parts.sessions.set(session, next),
        notice: request.notice,
      },
    );
    try {
      keeper.update({ cwd, generation, model });
      for (const message of await sandbox.apply(thread)) noticeOnce(message);
      const switched = binding && model !== binding.details.model;
      if (switched && details.searchable) {
        const cannotSearch = !canSearchTools(model, await this.#models(lease.codex));
        if (hasDispatcher(details.tools)) keeper.update({ cannotSearch });
        else if (cannotSearch)
          request.notice(
            `Codex gives "${model}" no tool search, so it cannot find this session's host tools. Detach the session to have them shown directly.`,
          );
      }
    } catch (error) {
      await unload(warm);
      throw error;
    }
    const stopWatching = thread.onWarning(({ kind, message, summary }) => {
      // Broken rules have been checked for already, and the other is for `doctor` alone.
      if (kind !== "rules" && kind !== "bubblewrap") noticeOnce(message, summary);
    });
    return {
      thread,
      threadPolicy,
      memo,
      policy: sandbox.policy,
      givenNotices,
      update: (change) => keeper.update(change),
      note: (change) => keeper.note(change),
      codex: lease.codex,
      isNew: thread.id !== binding?.threadId,
      hadHistory: !details.unused || Boolean(details.wasGivenHistory),
      get details() {
        return keeper.details;
      },
      forgetModel() {
        keeper.note({ model: binding?.details.model, defaultModel: undefined });
        // Only loading the thread finds out the default again.
        if (model === undefined) warm.loadedWith = "";
      },
      [Symbol.dispose]: () => {
        stopWatching();
        this.#warm.keep(session, warm);
        for (const message of sandbox.restore()) request.notice(message);
        keeper.flush();
      },
    };
  }

  /** Keeps all that the next thread needs: the folder, the model, and where the past is. */
  async detach(session: string): Promise<void> {
    const { sessions } = this.#parts;
    const binding = sessions.get(session);
    if (binding)
      sessions.set(session, { ...binding, details: { ...binding.details, detached: true } });
    await unload(this.#warm.take(session));
  }

  /** Binds the session to the thread that it had before a move, and deletes the one that it moved to. */
  async undoMove(session: string, binding: ThreadBinding): Promise<void> {
    this.#parts.sessions.set(session, binding);
    const warm = this.#warm.take(session);
    await warm?.thread.close();
    if (warm) await discardThread(warm.lease.codex, warm.thread.id).catch(() => {});
    await unload(warm);
  }

  async forget(session: string): Promise<void> {
    this.#givenNotices.forget(session);
    this.#parts.sessions.delete(session);
    this.#parts.sessions.journal(session).clear();
    await unload(this.#warm.take(session));
  }

  releasePermissions(): Promise<void> {
    return this.#warm.releasePermissions();
  }

  close(): Promise<void> {
    return this.#warm.unloadAll();
  }

  async #load(
    { session, binding, cwd, model }: Place,
    request: CheckoutRequest,
  ): Promise<{ warm: WarmThread; details: ThreadDetails }> {
    const { connection, plan } = request;
    const { signal } = request.options;
    const loadedWith = JSON.stringify([
      connection,
      // JSON leaves functions out.
      connection.tap !== undefined,
      cwd,
      // Only loading finds out the default model.
      model === undefined,
      plan.fingerprint,
      request.options.config,
    ]);
    const previous = this.#warm.take(session);
    const stillFits =
      previous?.loadedWith === loadedWith &&
      previous.thread.state === "idle" &&
      previous.thread.loaded &&
      previous.thread.id === binding?.threadId &&
      needsToolServer(binding.details, request) === Boolean(binding.details.needsToolServer);
    if (previous && binding && stillFits && !reasonToMove(binding.details, request)) {
      // Work on the thread itself runs no commands.
      if (request.sameThread || previous.sandbox.stillFits(request.sandbox))
        return { warm: previous, details: binding.details };
      if (previous.thread.hasBackgroundCommands)
        request.notice(
          "What the sandbox protects has changed, as when a repository appears below the working folder. Codex had to load the thread again, which ended the commands that were still running.",
        );
    }
    // Leased before the old lease goes, so that a shared server is not stopped and started again.
    const lease = await this.#parts.pool
      .lease({ ...connection, signal })
      .finally(() => unload(previous));
    const { codex } = lease;
    const threadPolicy = this.#parts.policies.forThread(codex, plan);
    try {
      const { ephemeral } = request.options;
      const sandbox = await prepareSandbox(codex, request.sandbox, {
        cwd,
        ephemeral,
        connection,
        signal,
      });
      const options = sandbox.threadOptions(request.options);
      const needs: ThreadNeeds = {
        ...request,
        underHooks: hookedOpener(threadPolicy, loadedWith, options, request),
        options: { ...options, model },
        models: () => this.#models(codex),
      };
      const { thread, details } = await (binding && request.branch
        ? openBranch(codex, binding, request.branch, needs)
        : openThread(codex, binding, needs));
      const warm = {
        thread,
        lease,
        threadPolicy,
        loadedWith,
        sandbox,
        memo: {},
      };
      return { warm, details };
    } catch (error) {
      await lease.release();
      throw error;
    }
  }

  #models(codex: Codex): Promise<readonly ModelSummary[]> {
    return discoverModels(this.#parts.settings, (work) => work(codex));
  }
}

// Codex accepts a missing folder, and then fails every command.
function requireFolder(cwd: string): void {
  if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new CodexError(
    "invalid",
    `The working folder ${cwd} does not exist, or is not a folder. Create it, or choose another.`,
  );
}
