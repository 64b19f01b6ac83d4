// A session with its thread loaded, its policy in place and its mirror level: what a turn, a review,
// a compaction and a rewind all start from.
import {
  CodexError,
  type Lease,
  messageOf,
  type Tool,
  type TurnEvent,
  type TurnResult,
} from "@codex-harness/client";
import { withSummary } from "@codex-harness/compaction";
import type { SessionLock } from "@codex-harness/sessions";
import { type TranscriptRecord, TurnRecorder } from "@codex-harness/transcript-mirror";
import { LIMITS } from "./budgets.ts";
import { connectOptions, supervisionOptions } from "./connect-options.ts";
import { HookRunner } from "./hooks/hook-runner.ts";
import { planPolicy, type PolicyPlan } from "./hooks/policy-plan.ts";
import { recordHooks } from "./hooks/record-hooks.ts";
import { TurnPolicy } from "./hooks/turn-policy.ts";
import type { Host, SessionRequest, TurnRequest } from "./host.ts";
import { declarationsOf, offerTools } from "./host-tools.ts";
import { applyLimits, stricterOf } from "./policy.ts";
import { heartbeatTool } from "./prompt/heartbeat.ts";
import { settleCutOffTurn } from "./recovery/cut-off-turn.ts";
import { hasEnded, TurnJournal } from "./recovery/turn-journal.ts";
import { SessionHistory, withoutAdditions } from "./session-history.ts";
import type { Shared } from "./shared.ts";
import { pinnedBranch } from "./supervision/first-turn.ts";
import type { Checkout, Purpose } from "./threads/session-threads.ts";

export interface Channel {
  signal: AbortSignal;
  emit(event: TurnEvent): void;
}

export interface ActiveSession extends Disposable {
  checkout: Checkout;
  plan: PolicyPlan;
  runner: HookRunner;
  policy: TurnPolicy;
  history: SessionHistory;
  journal: TurnJournal;
  /** Lends the connection that takes the place of the checkout's, once that is lost. */
  reconnect(signal: AbortSignal): Promise<Lease>;
  /** The host's tools, with the hooks around each. */
  tools: Tool[];
  /** Passes on one of Codex's events: cleaned, then to the host, the mirror and the observers. */
  pass(event: TurnEvent): Promise<void>;
  /** Completes the turn's records, and resolves with them. */
  finish(result: TurnResult): Promise<TranscriptRecord[]>;
}

/** A journal holds the turn's tool calls, and an ephemeral thread could not be recovered from it. */
const NO_JOURNAL = { read: () => [], add() {}, clear() {} };

export function lockSession(
  { sessions }: Shared,
  session: string,
  { signal, emit }: Channel,
): Promise<SessionLock> {
  function onWait(ahead: number): void {
    if (ahead > LIMITS.queuedMessages) {
      throw new CodexError(
        "limit",
        `This session has ${LIMITS.queuedMessages} messages waiting already. Let some run first.`,
      );
    }
    emit({ type: "waiting", on: "thread" });
  }
  return sessions.lock(session, { signal, onWait });
}

/** The caller holds the session's lock. */
export async function openSession(
  shared: Shared,
  request: SessionRequest & Partial<TurnRequest>,
  host: Host,
  { signal, emit }: Channel,
  purpose: Purpose = {},
): Promise<ActiveSession> {
  const { settings, threads, approvals, observing } = shared;
  const { session, effort = null } = request;
  const notice = (message: string): void => emit({ type: "notice", message, lasting: true });
  const branch = await pinnedBranch(shared, request, host, signal);
  const limited = applyLimits(stricterOf(settings.policy, branch?.pinned?.policy), host.limits);
  const plan = planPolicy(settings, host, limited);
  if (plan.warning) emit({ type: "notice", message: plan.warning });
  if (plan.redacts) shared.trajectories?.withholdResults();
  const heartbeat = host.heartbeat?.respond
    ? [heartbeatTool(host.heartbeat, request.trigger === "heartbeat")]
    : [];
  const tools = offerTools([...(host.tools ?? []), ...heartbeat], settings);
  const place = threads.locate(request);
  const runner = new HookRunner(plan.hooks, { sessionKey: session, cwd: place.cwd }, observing);
  const connection = (branch ? supervisionOptions : connectOptions)(shared, host);
  const cutOff = await settleCutOffTurn(shared, place, connection, { signal, emit });
  const history = new SessionHistory({
    unstored: cutOff?.unfinished,
    sink: host.transcript,
    prepare: recordHooks(runner),
    signal,
    notice,
  });

  using resources = new DisposableStack();
  const { serviceTier, passEnv } = settings.appServer;
  const config = {
    ...plan.config,
    ...(request.lightweight && { project_doc_max_bytes: 0 }),
    ...(request.showsReasoning && { model_reasoning_summary: "auto" }),
  };
  const checkout = resources.use(
    await threads.checkOut(place, {
      ...purpose,
      connection,
      hooks: { names: plan.relayed, keepWebSearch: plan.keepWebSearch },
      options: {
        ...limited,
        tools: declarationsOf(tools),
        serviceTier,
        passEnv,
        personality: "none",
        ephemeral: host.ephemeral,
        config,
        signal,
      },
      carry: (...source) => history.carry(...source),
      notice,
      onWait: () => emit({ type: "waiting", on: "thread" }),
    }),
  );
  const { codex, thread, memo } = checkout;
  const model = place.model ?? thread.model;
  if (plan.redacts) checkout.update({ redacted: true });
  thread.configure({ ...limited, model: branch ? undefined : model, effort });
  await history.synchronise(checkout);
  cutOff?.report();

  const journal = new TurnJournal(
    host.ephemeral ? NO_JOURNAL : shared.sessions.journal(session),
    notice,
  );
  const recorder = new TurnRecorder();
  const records: TranscriptRecord[] = [];
  const record = (fresh: TranscriptRecord[]): void => {
    history.write(fresh);
    if (host.contextEngine) records.push(...fresh.filter(({ role }) => role !== "marker"));
  };
  const show = (event: TurnEvent): void => {
    journal.see(event);
    record(recorder.see(event));
    emit(event);
  };
  const policy = new TurnPolicy({
    plan,
    host,
    patterns: settings.redact,
    approvals,
    runner,
    session,
    thread,
    memo,
    model,
    input: request.input ?? [],
    signal,
    trajectories: host.ephemeral ? undefined : shared.trajectories,
    emit: show,
  });
  resources.use(checkout.slot.fill(policy.relayHooks));

  // Stopped at just the wrong moment, Codex stores a prompt and never announces it.
  let awaitsPrompt = request.input !== undefined;

  async function pass(event: TurnEvent): Promise<void> {
    if (event.type === "input") awaitsPrompt = false;
    if (event.type === "started") {
      memo.mirrored = false;
      checkout.update({ unused: false });
    }
    // Files that were given as input may not outlast a compaction.
    if (event.type === "compaction")
      checkout.update({ told: { sections: checkout.details.told?.sections } });
    const needsSummary = event.type === "compaction" && !("summary" in event);
    await policy.pass(
      needsSummary ? await withSummary(codex, thread.id, event) : withoutAdditions(event),
    );
  }

  async function finish(result: TurnResult): Promise<TranscriptRecord[]> {
    // A turn that we lost sight of may have gone on. Left unmarked, it is completed from Codex's record.
    const ending = recorder.end(result.status);
    const whole = hasEnded(result) && !awaitsPrompt;
    record(whole ? ending : ending.filter(({ role }) => role !== "marker"));
    memo.mirrored = (await history.flush()) && whole;
    captureRequests(shared, checkout, notice);
    return records;
  }

  const held = resources.move();
  const guarded = tools.map((tool) => policy.guard(tool));
  return {
    checkout,
    plan,
    runner,
    policy,
    history,
    journal,
    reconnect: (abandon) => shared.pool.lease({ ...connection, signal: abandon }),
    tools: guarded,
    pass,
    finish,
    [Symbol.dispose]: () => held.dispose(),
  };
}

function captureRequests(
  { capture, trajectories }: Shared,
  { codex, thread, memo }: Checkout,
  notice: (message: string) => void,
): void {
  if (!capture) return;
  if (!memo.captured) void thread.closed.then(() => capture.forget(thread.id));
  memo.captured = true;
  try {
    for (const entry of capture.take(thread.id, (text) => codex.mask(text)))
      trajectories?.add(thread.id, entry);
  } catch (error) {
    notice(`The model's requests could not be captured from this Codex: ${messageOf(error)}`);
  }
}
