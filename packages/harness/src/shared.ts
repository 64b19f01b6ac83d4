import type { Pool } from "@codex-harness/client";
import type { PolicyEngine } from "@codex-harness/policy";
import type { Sessions } from "@codex-harness/sessions";
import type { ModelRequestCapture, Trajectories } from "@codex-harness/trajectory";
import type { EngineRunner } from "./prompt/context-engine.ts";
import type { Settings } from "./settings/resolve.ts";
import type { ThreadDetails } from "./threads/binding.ts";
import type { SessionThreads } from "./threads/session-threads.ts";

/** What all the work of one harness shares. */
export interface Shared {
  settings: Settings;
  toolNamespace: string | undefined;
  sessions: Sessions<ThreadDetails>;
  pool: Pool;
  threads: SessionThreads;
  policies: PolicyEngine;
  engines: EngineRunner;
  trajectories: Trajectories | undefined;
  capture: ModelRequestCapture | undefined;
}
