import { statSync } from "node:fs";
import {
  type Codex,
  CodexError,
  type ConnectOptions,
  type Pool,
  type Thread,
} from "@codex-harness/client";
import type { HookName, HookRelay } from "@codex-harness/hook-relay";
import type { ModelSummary } from "@codex-harness/protocol";
import type { Sessions } from "@codex-harness/sessions";
import { missingTool, type ThreadBinding, type ThreadDetails, toolDigests } from "./binding.ts";
import { HookSlot } from "./hooks/hook-slot.ts";
import type { TurnRequest } from "./host.ts";
import { canSearchTools, discoverModels } from "./models.ts";
import { openThread, type ThreadNeeds } from "./open-thread.ts";
import type { Settings } from "./settings/resolve.ts";
import { unload, type WarmThread, WarmThreads } from "./warm-threads.ts";

export interface CheckoutRequest extends Pick<
  TurnRequest,
  "session" | "generation" | "cwd" | "model"
> {
  connection: ConnectOptions;
  hooks: { names: HookName[]; keepWebSearch: boolean };
  options: Omit<ThreadNeeds["options"], "cwd">;
  notice(message: string): void;
}

/** A session's thread, held for one turn. Disposing of it keeps the thread warm for the next. */
export interface Checkout extends Disposable {
  readonly thread: Thread;
  readonly slot: HookSlot;
  readonly model: string | undefined;
  /** Records that Codex has accepted a turn, and so stores the thread. */
  markUsed(): void;
  /** Goes back to the model that the session had before, as when this one does not exist. */
  forgetModel(): void;
}

interface Parts {
  settings: Settings;
  sessions: Sessions<ThreadDetails>;
  pool: Pool;
  relay: HookRelay;
}

/** Keeps each session bound to a thread, and that thread loaded. The caller holds the session's lock. */
export class SessionThreads {
  readonly #parts: Parts;
  readonly #warm: WarmThreads = new WarmThreads();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async checkOut(request: CheckoutRequest): Promise<Checkout> {
    const { session, generation } = request;
    let stored = this.#parts.sessions.get(session);
    const binding = stored?.details.generation === generation ? stored : undefined;
    const cwd = request.cwd ?? binding?.details.cwd ?? process.cwd();
    const model = request.model ?? binding?.details.model;
    if (!request.connection.url) requireFolder(cwd);

    const { warm, details } = await this.#load({ ...request, cwd, model }, binding);
    let current = { ...details, cwd, generation, model };
    const save = (change: Partial<ThreadDetails> = {}): void => {
      current = { ...current, ...change };
      const next = { threadId: warm.thread.id, details: current };
      if (JSON.stringify(next) !== JSON.stringify(stored)) this.#parts.sessions.set(session, next);
      stored = next;
    };
    try {
      save();
      const switched = binding && model !== binding.details.model;
      if (
        switched &&
        details.searchable &&
        !canSearchTools(model, await this.#models(warm.lease.codex))
      ) {
        request.notice(
          `Codex gives "${model}" no tool search, so it cannot find this session's host tools. A new session would show them directly.`,
        );
      }
    } catch (error) {
      await unload(warm);
      throw error;
    }
    return {
      thread: warm.thread,
      slot: warm.slot,
      model,
      markUsed: () => save({ unused: false }),
      forgetModel: () => save({ model: binding?.details.model }),
      [Symbol.dispose]: () => this.#warm.keep(session, warm),
    };
  }

  async forget(session: string): Promise<void> {
    this.#parts.sessions.delete(session);
    await unload(this.#warm.take(session));
  }

  close(): Promise<void> {
    return this.#warm.unloadAll();
  }

  async #load(
    request: CheckoutRequest & { cwd: string },
    binding: ThreadBinding | undefined,
  ): Promise<{ warm: WarmThread; details: ThreadDetails }> {
    const { connection, cwd, model, hooks } = request;
    const { tools, signal } = request.options;
    const loadedWith = JSON.stringify([
      connection,
      cwd,
      // Only loading finds out the default model.
      model === undefined,
      hooks,
      request.options.config,
      tools.some((tool) => tool.directOnly),
    ]);
    const previous = this.#warm.take(request.session);
    const stillFits =
      previous?.loadedWith === loadedWith &&
      previous.thread.state === "idle" &&
      previous.thread.id === binding?.threadId;
    if (
      previous &&
      binding &&
      stillFits &&
      !missingTool(binding.details.tools, toolDigests(tools))
    ) {
      return { warm: previous, details: binding.details };
    }
    // Leased before the old lease goes, so that a shared server is not stopped and started again.
    const lease = await this.#parts.pool
      .lease({ ...connection, signal })
      .finally(() => unload(previous));
    const slot = new HookSlot();
    const installation = { ...slot.hooks(hooks.names), keepWebSearch: hooks.keepWebSearch };
    try {
      const { thread, details } = await openThread(lease.codex, binding, {
        underHooks: (open) =>
          this.#parts.relay.install(lease.codex, installation, (config) =>
            open({ ...request.options.config, ...config }),
          ),
        options: { ...request.options, cwd, model },
        notice: request.notice,
        models: () => this.#models(lease.codex),
      });
      return { warm: { thread, lease, slot, loadedWith }, details };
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
