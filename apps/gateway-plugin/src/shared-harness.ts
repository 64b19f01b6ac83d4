// The gateway evaluates several copies of a plugin, and sends turns to one, resets and shutdown to
// another. So the one harness of the process lives in a global slot, which only this file touches.
import { join } from "node:path";
import { findCodex } from "@codex-harness/client";
import {
  createHarness,
  type Harness,
  resolveSettings,
  type ThreadDetails,
} from "@codex-harness/harness";
import { openSessions } from "@codex-harness/sessions";
import { openTrajectories } from "@codex-harness/trajectory";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";

const SLOT: unique symbol = Symbol.for("codex-harness.gateway-plugin");
const CLOSING: unique symbol = Symbol.for("codex-harness.gateway-plugin.closing");
const slots = globalThis as {
  [SLOT]?: { harness: Harness; resources: AsyncDisposableStack } | undefined;
  [CLOSING]?: Promise<unknown>;
};

export function sharedHarness(api: OpenClawPluginApi): Harness {
  return (slots[SLOT] ??= compose(api)).harness;
}

/** For work that the gateway does unasked, which must not open one again just after a stop. */
export function harnessInUse(): Harness | undefined {
  return slots[SLOT]?.harness;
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

function compose(api: OpenClawPluginApi): { harness: Harness; resources: AsyncDisposableStack } {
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
  return { harness: resources.use(createHarness({ settings, sessions, trajectories })), resources };
}
