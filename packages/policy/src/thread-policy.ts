import type { ApprovalBridge } from "@codex-harness/approval-bridge";
import { randomUUID } from "node:crypto";
import {
  type Codex,
  CodexError,
  type RequestOptions,
  type Thread,
  type Tool,
} from "@codex-harness/client";
import type { HookName as RelayHookName, HookRelay } from "@codex-harness/hook-relay";
import { HookSlot } from "./hook-slot.ts";
import type { CompactionState } from "./native-hooks.ts";
import type { PolicyPlan } from "./plan.ts";
import { type OpenThread, openWithProof } from "./tools/config-proof.ts";
import { connectorConfig } from "./tools/connectors.ts";
import { pinnedFeatureError, pinnedFeatures } from "./tools/managed-limits.ts";
import { TurnPolicy, type TurnPolicyOptions } from "./turn-policy.ts";

export interface OpenOptions extends RequestOptions {
  /**
   * Names the thread and the rest of its config. If Codex still has the thread loaded under the same
   * key and plan, as it does after a dropped socket, its hooks work without a reload.
   */
  key?: string | undefined;
  /** Declares a tool as the MCP server `server`. Each turn implements it, with `serve`. */
  servedTool?: { server: string; tool: Tool } | undefined;
}

interface EngineParts {
  relay: HookRelay;
  approvals: ApprovalBridge;
  runningObservers: Set<Promise<unknown>>;
}

/** Installs a plan's hooks and limits in one thread, and lasts for as long as that stays loaded. */
export class ThreadPolicy {
  readonly #codex: Codex;
  readonly #plan: PolicyPlan;
  readonly #engine: EngineParts;
  readonly #slot: HookSlot = new HookSlot();
  readonly #compaction: CompactionState = { isReviewed: false };
  readonly #opened: WeakSet<Thread> = new WeakSet();

  constructor(codex: Codex, plan: PolicyPlan, engine: EngineParts) {
    this.#codex = codex;
    this.#plan = plan;
    this.#engine = engine;
  }

  /**
   * `open` must start or resume the thread with the config that it is given. Unless Codex then proves
   * that it took that config, the thread is closed and this rejects with the kind `policy`.
   */
  async open(open: OpenThread, options: OpenOptions = {}): Promise<Thread> {
    const thread = await this.#install(open, options);
    this.#opened.add(thread);
    return thread;
  }

  /** Puts the thread's hooks to work until the result is disposed of. Between turns they refuse every call. */
  beginTurn(thread: Thread, options: TurnPolicyOptions): TurnPolicy {
    const { plan = this.#plan } = options;
    if (!this.#opened.has(thread) || plan.fingerprint !== this.#plan.fingerprint)
      throw new CodexError(
        "policy",
        "This thread was not opened with the hooks and limits that the turn needs. Close it, and open it again under the turn's plan.",
      );
    const { approvals, runningObservers } = this.#engine;
    return new TurnPolicy(plan, options, {
      codex: this.#codex,
      thread,
      slot: this.#slot,
      compaction: this.#compaction,
      approvals,
      runningObservers,
    });
  }

  async #install(open: OpenThread, options: OpenOptions): Promise<Thread> {
    const { signal, servedTool } = options;
    const codex = this.#codex;
    const { relay } = this.#engine;
    const { cwd, config, connectors, keepWebSearch, toolSwitches } = this.#plan.load;
    const key = (options.key ?? randomUUID()) + this.#plan.fingerprint;
    const [hookNames, apps] = await Promise.all([
      this.#hooksToInstall(signal),
      connectors && connectorConfig(codex, connectors, { cwd, signal }),
    ]);

    const load: OpenThread = (hookConfig) => {
      const combined = { ...config, ...apps, ...hookConfig };
      if (!servedTool) return open(combined);
      const served = { ...servedTool, tool: this.#slot.forwardingTool(servedTool.tool), key };
      return relay.serveTool(codex, served, (toolConfig) => open({ ...combined, ...toolConfig }));
    };
    const switches = { ...toolSwitches, ...apps };
    // Only a remote server has other clients. If hooks are proved, Codex took the rest of the config too.
    if (codex.remote && hookNames.length === 0 && Object.keys(switches).length > 0)
      return openWithProof(codex, switches, load);
    const hooks = this.#slot.forwardingHooks(hookNames);
    return relay.install(codex, { ...hooks, keepWebSearch, key }, load);
  }

  /** Where managed requirements keep a tool that the config takes away, a hook refuses each call of it. */
  async #hooksToInstall(signal: AbortSignal | undefined): Promise<RelayHookName[]> {
    const { relayHooks: names, config } = this.#plan.load;
    const seesCommands = names.includes("preToolUse") || names.includes("postToolUse");
    const forbidsTerminal = seesCommands && config["features.shell_tool"] !== false;
    const limits = { ...config, ...(forbidsTerminal && { "features.unified_exec_tty": false }) };
    const pinned = await pinnedFeatures(this.#codex, limits, { signal });
    if (pinned.includes("unified_exec_tty")) throw pinnedFeatureError("unified_exec_tty");
    return pinned.length > 0 && !names.includes("preToolUse") ? [...names, "preToolUse"] : names;
  }
}
