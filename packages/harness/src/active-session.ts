// A session with its thread loaded, its policy in place and its mirror level: what a turn, a review,
// a compaction and a rewind all start from.
import {
  CodexError,
  type ConnectOptions,
  type Lease,
  type Tool,
  type TurnEvent,
  type TurnResult,
} from "@codex-harness/client";
import type { SessionLock } from "@codex-harness/sessions";
import type { TranscriptRecord } from "@codex-harness/transcript-mirror";
import { LIMITS } from "./budgets.ts";
import { connectOptions, supervisionOptions } from "./connect-options.ts";
import { HookRunner } from "./hooks/hook-runner.ts";
import { planPolicy, type PolicyPlan } from "./hooks/policy-plan.ts";
import { recordHooks } from "./hooks/record-hooks.ts";
import { TurnPolicy } from "./hooks/turn-policy.ts";
import type { Host, SessionRequest, TurnRequest } from "./host.ts";
import {
  declarationsOf,
  dispatcherOf,
  implementationsOf,
  type OfferedTool,
  offerTools,
} from "./host-tools.ts";
import { configForList } from "./native-tools.ts";
import { heartbeatTool } from "./prompt/heartbeat.ts";
import { cureBefore } from "./recovery/cure.ts";
import { settleCutOffTurn } from "./recovery/cut-off-turn.ts";
import type { TrialMove } from "./recovery/trial-move.ts";
import { TurnProgress } from "./recovery/turn-progress.ts";
import { TurnJournal } from "./recovery/turn-journal.ts";
import type { SandboxRequest } from "./sandbox/plan-sandbox.ts";
import { sandboxRequest } from "./sandbox/sandbox-request.ts";
import { SessionHistory } from "./session-history.ts";
import type { Shared } from "./shared.ts";
import { pinnedBranch } from "./supervision/first-turn.ts";
import type { Checkout, CheckoutRequest, Place, Purpose } from "./threads/session-threads.ts";
import { announce, toolChanges } from "./tool-changes.ts";
import { forHost, TurnRecord } from "./turn-record.ts";

export interface Channel {
  signal: AbortSignal;
  emit(event: TurnEvent): void;
  /** Nobody listens to `emit`. */
  unheard?: boolean;
}

export interface ActiveSession extends Disposable {
  checkout: Checkout;
  /** The model that its turns run on. */
  model: string;
  plan: PolicyPlan;
  runner: HookRunner;
  policy: TurnPolicy;
  history: SessionHistory;
  journal: TurnJournal;
  /** Lends the connection that takes the place of the checkout's, once that is lost. */
  reconnect(signal: AbortSignal): Promise<Lease>;
  /** The host's tools, with the hooks around each. */
  tools: Tool[];
  /** What the model must be told of how they differ from those that the thread was started with. */
  toolChanges: string | undefined;
  progress: TurnProgress;
  /** Passes on one of Codex's events: cleaned, then to the host, the mirror and the observers. */
  pass(event: TurnEvent): Promise<void>;
  /** Completes the turn's records, and resolves with them. */
  finish(result: TurnResult): Promise<TranscriptRecord[]>;
}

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

/** A journal holds the turn's tool calls, and an ephemeral thread could not be recovered from it. */
const NO_JOURNAL = { read: () => [], add() {}, clear() {} };

type Work = SessionRequest & Partial<TurnRequest>;

/** All that is decided before a thread is loaded. */
interface Setup {
  place: Place;
  isBranch: boolean;
  ephemeral: boolean | undefined;
  sandbox: SandboxRequest;
  plan: PolicyPlan;
  runner: HookRunner;
  tools: OfferedTool[];
  /** Why each of the host's other tools was left out. */
  toolNotices: string[];
  connection: ConnectOptions;
}

/** The caller holds the session's lock. */
export async function openSession(
  shared: Shared,
  request: Work,
  host: Host,
  channel: Channel,
  { trial, ...purpose }: Purpose & { trial?: TrialMove | undefined } = {},
): Promise<ActiveSession> {
  const { signal, emit } = channel;
  const notice = (message: string): void => emit({ type: "notice", message, lasting: true });
  const setup = await setUp(shared, request, host, channel, purpose);
  const { place, plan, runner, connection, tools } = setup;
  const cutOff = await settleCutOffTurn(shared, place, connection, channel);
  const history = new SessionHistory({
    unstored: cutOff?.unfinished,
    hostTools: new Map(tools.map(({ name, namespace = "" }) => [name, namespace])),
    sink: host.transcript,
    prepare: recordHooks(runner),
    signal,
    notice,
  });

  using resources = new DisposableStack();
  const checkout = resources.use(
    await shared.threads.checkOut(place, {
      ...purpose,
      ...threadRequest(shared, request, setup, signal),
      cure: trial?.cure ?? (place.binding && cureBefore(place.binding.details)),
      carry(codex, before, cure) {
        const { dropped, turnSoFar } = trial ?? {};
        const move = { past: trial?.pastOf(before) ?? before, cure, dropped, turnSoFar };
        if (!purpose.projection) return history.carry(codex, move);
        const isSameEpoch = purpose.projection.epoch === place.binding?.details.epoch;
        return history.carryProjection(codex, purpose.projection.records, isSameEpoch, move);
      },
      lacksHistory: (codex, binding) => history.isAheadOf(codex, binding),
      needsDispatcher(details) {
        const { added, changed } = toolChanges(details.tools, tools);
        return added.length + changed.length > 0;
      },
      sandbox: setup.sandbox,
      unheard: channel.unheard,
      notice,
      onMove: trial ? (message) => trial.announceLater(message) : notice,
      onWait: () => emit({ type: "waiting", on: "thread" }),
    }),
  );
  for (const message of setup.toolNotices)
    if (!checkout.memo.toolNotices?.includes(message)) notice(message);
  if (!channel.unheard) checkout.memo.toolNotices = setup.toolNotices;
  if (plan.redacts) checkout.update({ redacted: true });
  checkout.thread.configure({
    model: setup.isBranch ? undefined : (place.model ?? checkout.thread.model),
    effort: request.effort ?? null,
  });
  await history.synchronise(checkout);
  cutOff?.report();
  trial?.begin(history, notice);

  const parts = { ...setup, checkout, history, notice, trial };
  const turn = turnParts(shared, request, host, channel, parts);
  const guarded = tools.map((tool) => turn.policy.guard(tool));
  const { tools: declared, cannotSearch } = checkout.details;
  resources.use(
    checkout.slot.fill({ hooks: turn.policy.relayHooks, dispatcher: dispatcherOf(guarded) }),
  );
  const held = resources.move();
  return {
    ...turn,
    tools: implementationsOf(guarded),
    toolChanges: announce(toolChanges(declared, tools, cannotSearch), declared),
    checkout,
    model: place.model ?? checkout.thread.model,
    plan,
    runner,
    history,
    reconnect: (abandon) => shared.pool.lease({ ...connection, signal: abandon }),
    [Symbol.dispose]: () => held.dispose(),
  };
}

async function setUp(
  shared: Shared,
  request: Work,
  host: Host,
  { signal, emit }: Channel,
  { sameThread }: Purpose,
): Promise<Setup> {
  const { settings, threads, observing } = shared;
  const branch = await pinnedBranch(shared, request, host, signal);
  const sandbox = sandboxRequest(shared, host, branch?.pinned?.policy);
  const plan = planPolicy(settings, host);
  if (plan.warning) emit({ type: "notice", message: plan.warning });
  if (plan.redacts) shared.trajectories?.withholdResults();
  const heartbeat = host.heartbeat?.respond
    ? [heartbeatTool(host.heartbeat, request.trigger === "heartbeat")]
    : [];
  const { tools, notices: toolNotices } = offerTools(
    [...(host.tools ?? []), ...heartbeat],
    settings,
  );
  const place = threads.locate(request);
  const runner = new HookRunner(
    plan.hooks,
    { sessionKey: request.session, cwd: place.cwd },
    observing,
  );
  // Work on an ephemeral thread itself must go to the server that has it.
  const ephemeral = (sameThread && place.binding?.details.ephemeral) || host.ephemeral;
  const { credential, agentHome } = host;
  const connection = (branch ? supervisionOptions : connectOptions)(shared, {
    credential,
    agentHome,
    ephemeral,
  });
  return {
    place,
    isBranch: Boolean(branch),
    ephemeral,
    sandbox,
    plan,
    runner,
    tools,
    toolNotices,
    connection,
  };
}

function threadRequest(
  { settings }: Shared,
  request: Work,
  { connection, plan, tools, ephemeral }: Setup,
  signal: AbortSignal,
): Pick<CheckoutRequest, "connection" | "hooks" | "switches" | "connectors" | "options"> {
  const { serviceTier, passEnv } = settings.appServer;
  return {
    connection,
    hooks: { names: plan.relayed, keepWebSearch: plan.keepWebSearch },
    switches: configForList(plan.nativeTools),
    // An API key has no connectors.
    connectors: connection.credential?.type === "apiKey" ? undefined : settings.apps.allow,
    options: {
      tools: declarationsOf(tools),
      serviceTier,
      passEnv,
      personality: "none",
      ephemeral,
      config: {
        ...plan.config,
        ...(request.lightweight && { project_doc_max_bytes: 0 }),
        ...(request.showsReasoning && { model_reasoning_summary: "auto" }),
      },
      signal,
    },
  };
}

/** Joins the policy that cleans a turn's events to the record that keeps them. */
function turnParts(
  shared: Shared,
  { session, input }: Work,
  host: Host,
  { signal, emit }: Channel,
  parts: Setup &
    Pick<ActiveSession, "checkout" | "history"> & {
      notice(message: string): void;
      trial: TrialMove | undefined;
    },
): Pick<ActiveSession, "journal" | "policy" | "progress" | "pass" | "finish"> {
  const { place, plan, runner, ephemeral, checkout, history, notice, trial } = parts;
  const progress = new TurnProgress();
  const journal = new TurnJournal(
    ephemeral ? NO_JOURNAL : shared.sessions.journal(session),
    notice,
  );
  const record = new TurnRecord({
    shared,
    checkout,
    history,
    journal,
    hasPrompt: input !== undefined,
    notice,
  });
  const policy = new TurnPolicy({
    plan,
    reviewerDecides: checkout.policy.approvalsReviewer !== "user",
    // A spread would lose the methods of a host that is an instance of a class.
    host: {
      approve: host.approve?.bind(host),
      ask: host.ask && record.recordingAnswers(host.ask.bind(host)),
    },
    patterns: shared.settings.redact,
    approvals: shared.approvals,
    runner,
    session,
    thread: checkout.thread,
    secrets: checkout.codex,
    memo: checkout.memo,
    model: place.model ?? checkout.thread.model,
    input: input ?? [],
    signal,
    trajectories: ephemeral ? undefined : shared.trajectories,
    emit(event) {
      progress.see(event);
      if (progress.answered) trial?.accept();
      record.write(event);
      emit(forHost(event));
    },
  });
  return {
    journal,
    policy,
    progress,
    pass(event) {
      if (event.type === "notice" && checkout.givenNotices.has(event.message))
        return Promise.resolve();
      const received = record.receive(event);
      return received instanceof Promise
        ? received.then((each) => policy.pass(each))
        : policy.pass(received);
    },
    finish: (result) => record.finish(result),
  };
}
