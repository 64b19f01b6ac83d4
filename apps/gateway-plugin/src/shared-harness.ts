// The gateway evaluates several copies of a plugin, and sends turns to one, resets and shutdown to
// another. So the one harness of the process lives in a global slot, which only this file touches.
// A reload of any part of the config may delete the copy that opened it, so the harness must keep
// nothing of that copy's `api`, and the build leaves no code to be loaded later.
import { join } from "node:path";
import { CodexError, findCodex } from "@codex-harness/client";
import {
  createHarness,
  type Harness,
  resolveSettings,
  type ThreadDetails,
} from "@codex-harness/harness";
import { openSessions } from "@codex-harness/sessions";
import { openTrajectories } from "@codex-harness/trajectory";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";

interface OpenHarness {
  harness: Harness;
  resources: AsyncDisposableStack;
  /** The version and settings of the copy that opened it. */
  openedWith: string;
  /** When the newest copy that has used it was loaded. */
  newestCopy: number;
}

type BranchModels = Map<string, { provider: string; model: string }>;

const SLOT: unique symbol = Symbol.for("codex-harness.gateway-plugin");
const CLOSING: unique symbol = Symbol.for("codex-harness.gateway-plugin.closing");
const MODELS: unique symbol = Symbol.for("codex-harness.gateway-plugin.branch-models");
const slots = globalThis as {
  [SLOT]?: OpenHarness | undefined;
  [CLOSING]?: Promise<unknown>;
  [MODELS]?: BranchModels;
};

const THIS_COPY: number = performance.now();

// Errors pass between the harness and newer copies, each of which has a class of its own for them.
Object.defineProperty(CodexError, Symbol.hasInstance, {
  configurable: true,
  value: (error: unknown) => error instanceof Error && error.name === "CodexError",
});

export function sharedHarness(api: OpenClawPluginApi): Harness {
  const wanted = JSON.stringify([api.version, api.pluginConfig]);
  const current = slots[SLOT];
  // During a reload, an old copy may open the harness again just after it was closed.
  if (current && current.newestCopy < THIS_COPY && current.openedWith !== wanted)
    closeSharedHarness().catch((error: unknown) => api.logger.warn(String(error)));
  const shared = (slots[SLOT] ??= { ...compose(api), openedWith: wanted, newestCopy: THIS_COPY });
  shared.newestCopy = Math.max(shared.newestCopy, THIS_COPY);
  return shared.harness;
}

/** For work that the gateway does unasked, which must not open one again just after a stop. */
export function harnessInUse(): Harness | undefined {
  return slots[SLOT]?.harness;
}

/** The pinned model of each branch, by its session's name. All copies share it. */
export function branchModels(): BranchModels {
  return (slots[MODELS] ??= new Map());
}

/** Each copy is told to stop. None may report back, and let the gateway exit, while Codex is still there. */
export async function closeSharedHarness(): Promise<void> {
  const shared = slots[SLOT];
  slots[SLOT] = undefined;
  const closing = Promise.all([slots[CLOSING], shared?.resources.disposeAsync()]);
  slots[CLOSING] = closing.then(
    () => {},
    () => {},
  );
  await closing;
}

function compose(api: OpenClawPluginApi): Pick<OpenHarness, "harness" | "resources"> {
  const folder = join(api.runtime.state.resolveStateDir(), api.id);
  // Codex is no dependency of ours, since the gateway would copy all 400 MB of it at every start.
  const command = findCodex(api.source) ?? findCodex(join(folder, "package.json"));
  const settings = resolveSettings(api.pluginConfig, {
    source: `plugins.entries.${api.id}.config`,
    env: process.env,
    envPrefix: "OPENCLAW_CODEX_APP_SERVER_",
    defaults: { mode: "guardian", homeScope: "agent", command, supervision: false },
  });
  for (const warning of settings.warnings) api.logger.warn(warning);
  const resources = new AsyncDisposableStack();
  const sessions = resources.use(openSessions<ThreadDetails>(folder));
  const trajectories = resources.use(openTrajectories(join(folder, "trajectories")));
  return {
    harness: resources.use(
      createHarness({ settings, sessions, trajectories, toolNamespace: "openclaw" }),
    ),
    resources,
  };
}
