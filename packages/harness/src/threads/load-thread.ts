// Loads a thread under all that must hold for it, and proves that Codex took it.
import { type Codex, DISPATCHER_SERVER, type Thread } from "@codex-harness/client";
import type { HookName, HookRelay } from "@codex-harness/hook-relay";
import { connectorConfig } from "../connectors.ts";
import type { HookSlot } from "../hooks/hook-slot.ts";
import { dispatcherOf } from "../host-tools.ts";
import { openWithProof } from "./config-proof.ts";
import { pinnedFeatureError, pinnedFeatures } from "./managed-limits.ts";
import type { OpenWithConfig, ThreadNeeds } from "./open-thread.ts";

export interface Loading extends Pick<ThreadNeeds, "sameThread"> {
  hooks: { names: HookName[]; keepWebSearch: boolean };
  /** The part of the config that takes tools away. */
  switches: Record<string, unknown>;
  /** The only connectors that the thread may have. Without a list, Codex's config decides. */
  connectors: readonly string[] | undefined;
  /** Called if the thread is at work for another client, or for one that has died. */
  onWait(): void;
}

interface Parts {
  codex: Codex;
  relay: HookRelay;
  slot: HookSlot;
  loadedWith: string;
}

type Options = Pick<ThreadNeeds["options"], "config" | "cwd" | "signal">;

export function hookedOpener(
  { codex, relay, slot, loadedWith }: Parts,
  options: Options,
  loading: Loading,
): ThreadNeeds["underHooks"] {
  const { hooks, connectors } = loading;
  return async (open, { hookKey, toolServer }) => {
    const key = hookKey + loadedWith;
    const [names, apps] = await Promise.all([
      hooksToInstall(codex, options, loading),
      connectors && connectorConfig(codex, connectors, options),
    ]);
    const load: OpenWithConfig = (config) =>
      openIdle(() => open({ ...options.config, ...apps, ...config }), options.signal, loading);
    const served = { server: DISPATCHER_SERVER, tool: slot.dispatcher(dispatcherOf([])), key };
    const withTools: OpenWithConfig = toolServer
      ? (config) => relay.serveTool(codex, served, (more) => load({ ...config, ...more }))
      : load;
    const switches = { ...loading.switches, ...apps };
    // Only a remote server has other clients, and hooks that are proved vouch for the rest of the config.
    if (codex.remote && names.length === 0 && Object.keys(switches).length > 0)
      return openWithProof(codex, switches, withTools);
    const installation = { ...slot.hooks(names), keepWebSearch: hooks.keepWebSearch, key };
    return relay.install(codex, installation, withTools);
  };
}

/** Where managed requirements keep a tool that the config takes away, a hook refuses each call of it. */
async function hooksToInstall(
  codex: Codex,
  { config = {}, signal }: Options,
  { hooks: { names } }: Loading,
): Promise<HookName[]> {
  const seesCommands = names.includes("preToolUse") || names.includes("postToolUse");
  const noTerminal = seesCommands && config["features.shell_tool"] !== false;
  const limits = { ...config, ...(noTerminal && { "features.unified_exec_tty": false }) };
  const pinned = await pinnedFeatures(codex, limits, { signal });
  if (pinned.includes("unified_exec_tty")) throw pinnedFeatureError("unified_exec_tty");
  return pinned.length > 0 ? [...new Set([...names, "preToolUse" as const])] : names;
}

/** Codex ignores the config, and so the hooks, of a thread that is opened while it runs a turn. */
async function openIdle(
  open: () => Promise<Thread>,
  signal: AbortSignal,
  { onWait, sameThread }: Loading,
): Promise<Thread> {
  while (true) {
    const thread = await open();
    if (!thread.busy) return thread;
    try {
      onWait();
      await thread.untilIdle(signal);
    } finally {
      // Stop ends whatever keeps the session's turn waiting.
      if (signal.aborted && !sameThread) await thread.interrupt().catch(() => {});
      await thread.close();
    }
  }
}
