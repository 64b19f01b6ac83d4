import { createApprovalBridge } from "@codex-harness/approval-bridge";
import { createPool, deferredTurn, type Turn } from "@codex-harness/client";
import { createHookRelay } from "@codex-harness/hook-relay";
import type { ModelSummary } from "@codex-harness/protocol";
import type { Sessions } from "@codex-harness/sessions";
import type { ThreadDetails } from "./binding.ts";
import { connectOptions } from "./connect-options.ts";
import type { Host, TurnRequest } from "./host.ts";
import { discoverModels } from "./models.ts";
import { runTurn, type Shared } from "./run-turn.ts";
import { SessionThreads } from "./session-threads.ts";
import type { Settings } from "./settings/resolve.ts";

export interface HarnessParts {
  settings: Settings;
  sessions: Sessions<ThreadDetails>;
}

export interface Harness extends AsyncDisposable {
  /** Runs one turn of a session, after any earlier one. Every failure is a value in the result. */
  run(request: TurnRequest, host?: Host): Turn;
  /** Drops a session's binding, once no turn runs, so that its next turn starts afresh. */
  reset(session: string): Promise<void>;
  models(host?: Host): Promise<ModelSummary[]>;
  /** Stops every turn and app-server, and waits for observers. The `sessions` store stays the caller's to close. */
  close(): Promise<void>;
}

/** Long enough that a server started to list models is still there for the turn that follows. */
const SERVER_IDLE_MS = 60_000;

export function createHarness({ settings, sessions }: HarnessParts): Harness {
  const pool = createPool({ idleMs: SERVER_IDLE_MS });
  const relay = createHookRelay(settings.nativeHookRelay);
  const threads = new SessionThreads({ settings, sessions, pool, relay });
  const shared: Shared = {
    settings,
    sessions,
    threads,
    approvals: createApprovalBridge(),
    observing: new Set(),
  };
  const running = new Set<Turn>();

  async function close(): Promise<void> {
    await Promise.all([...running].map((turn) => turn.interrupt()));
    await threads.close();
    await Promise.all([pool.close(), relay.close(), ...shared.observing]);
  }

  return {
    run(request, host = {}) {
      const turn = deferredTurn(
        (context) => runTurn(shared, request, host, context),
        request.signal,
      );
      running.add(turn);
      void turn.result.then(() => running.delete(turn));
      return turn;
    },
    async reset(session) {
      using _lock = await sessions.lock(session);
      await threads.forget(session);
    },
    async models(host = {}) {
      const models = await discoverModels(settings, async (work, signal) => {
        await using lease = await pool.lease({ ...connectOptions(settings, host), signal });
        return await work(lease.codex);
      });
      return models.filter(({ hidden }) => !hidden);
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
