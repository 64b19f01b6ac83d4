import type { ApprovalBridge } from "@codex-harness/approval-bridge";
import type { Pool } from "@codex-harness/client";
import type { Sessions } from "@codex-harness/sessions";
import type { ModelRequestCapture, Trajectories } from "@codex-harness/trajectory";
import type { EngineRunner } from "./prompt/context-engine.ts";
import type { Settings } from "./settings/resolve.ts";
import type { ThreadDetails } from "./threads/binding.ts";
import type { SessionThreads } from "./threads/session-threads.ts";

/** What all the work of one harness shares. */
export interface Shared {
  settings: Settings;
  sessions: Sessions<ThreadDetails>;
  pool: Pool;
  threads: SessionThreads;
  approvals: ApprovalBridge;
  engines: EngineRunner;
  trajectories: Trajectories | undefined;
  capture: ModelRequestCapture | undefined;
  /** The observers still at work, which closing waits for. */
  observing: Set<Promise<unknown>>;
}
