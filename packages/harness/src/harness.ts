import {
  createPool,
  deferredTurn,
  type Turn,
  type TurnResult,
  type DeferredTurnContext,
} from "@codex-harness/client";
import type { ModelSummary } from "@codex-harness/protocol";
import type { Sessions } from "@codex-harness/sessions";
import type { ThreadDetails } from "./binding.ts";
import { connectOptions } from "./connect-options.ts";
import type { Host, TurnRequest } from "./host.ts";
import { offerTools } from "./host-tools.ts";
import { discoverModels } from "./models.ts";
import { applyLimits, configForLimits } from "./policy.ts";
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
  /** Stops every turn and every app-server. The `sessions` store stays the caller's to close. */
  close(): Promise<void>;
}

/** Long enough that a server started to list models is still there for the turn that follows. */
const SERVER_IDLE_MS = 60_000;

function refuseCall(): never {
  throw new Error("The turn that made this call has ended. It may already have run.");
}

export function createHarness({ settings, sessions }: HarnessParts): Harness {
  const pool = createPool({ idleMs: SERVER_IDLE_MS });
  const threads = new SessionThreads(settings, sessions, pool);
  const running = new Set<Turn>();

  async function runTurn(
    request: TurnRequest,
    host: Host,
    { signal, emit, follow }: DeferredTurnContext<undefined>,
  ): Promise<TurnResult> {
    using _lock = await sessions.lock(request.session, {
      signal,
      onWait: () => emit({ type: "waiting", on: "thread" }),
    });
    const tools = offerTools(host.tools ?? [], settings);
    const policy = applyLimits(settings.policy, host.limits);
    const { serviceTier, passEnv } = settings.appServer;
    using checkout = await threads.checkOut({
      ...request,
      connection: connectOptions(settings, host),
      options: {
        ...policy,
        // Only declarations. A resume resends the calls that a dead host left open, and they must not run twice.
        tools: tools.map((tool) => ({ ...tool, call: refuseCall })),
        serviceTier,
        passEnv,
        personality: "none",
        config: configForLimits(host.limits),
        signal,
      },
      notice: (message) => emit({ type: "notice", message, lasting: true }),
    });
    const { thread, model } = checkout;
    thread.configure({ ...policy, model, effort: request.effort ?? null });
    // The host's authority, and so its tools and approvals, end with the turn.
    const turn = thread.run(request.input, { tools, signal, waitForSubAgents: true });
    const result = await follow(turn, (event) => {
      if (event.type === "waiting" && event.on === "model") checkout.markUsed();
      emit(event);
    });
    // It may have been waiting behind a turn that a dead host left running, which Stop ends too.
    if (result.status === "interrupted" && !result.turnId) await thread.interrupt();
    if (result.error?.kind === "model") checkout.forgetModel();
    return result;
  }

  async function close(): Promise<void> {
    await Promise.all([...running].map((turn) => turn.interrupt()));
    await threads.close();
    await pool.close();
  }

  return {
    run(request, host = {}) {
      const turn = deferredTurn((context) => runTurn(request, host, context), request.signal);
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
