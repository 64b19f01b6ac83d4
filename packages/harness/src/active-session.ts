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
import type { ToolOffer } from "@codex-harness/host-tools";
import { planPolicy, type PolicyPlan, type TurnPolicy } from "@codex-harness/policy";
import type { SandboxRequest } from "@codex-harness/sandbox";
import type { SessionLock } from "@codex-harness/sessions";
import { type BranchTurn, prepareBranchTurn } from "@codex-harness/supervision";
import { forHost, SessionMirror, type TranscriptRecord } from "@codex-harness/transcript-mirror";
import { LIMITS } from "./budgets.ts";
import { connectOptions, supervisionOptions } from "./connect-options.ts";
import type { Host, SessionRequest, TurnRequest } from "./host.ts";
import { offerTools } from "./host-tools.ts";
import { imageCount, textOf } from "./input-text.ts";
import { isUsersOwn } from "./prompt/build-prompt.ts";
import { cureBefore } from "./recovery/cure.ts";
import { settleCutOffTurn } from "./recovery/cut-off-turn.ts";
import type { TrialMove } from "./recovery/trial-move.ts";
import { TurnProgress } from "./recovery/turn-progress.ts";
import { TurnJournal } from "./recovery/turn-journal.ts";
import { sandboxRequest } from "./sandbox-request.ts";
import type { Shared } from "./shared.ts";
import { heldSession, supervisorHost } from "./supervisor-host.ts";
import type { Checkout, CheckoutRequest, Place, Purpose } from "./threads/session-threads.ts";
import { mirroredThread, TurnRecord } from "./turn-record.ts";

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
  policy: TurnPolicy;
  mirror: SessionMirror;
  journal: TurnJournal;
  /** Lends the connection that takes the place of the checkout's, once that is lost. */
  reconnect(signal: AbortSignal): Promise<Lease>;
  offer: ToolOffer;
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
  branch: BranchTurn | undefined;
  ephemeral: boolean | undefined;
  sandbox: SandboxRequest;
  plan: PolicyPlan;
  offer: ToolOffer;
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
  const { place, plan, connection, offer } = setup;
  const cutOff = await settleCutOffTurn(shared, place, connection, channel);
  const mirror = new SessionMirror({
    isUsersOwn,
    unstored: cutOff?.unfinished,
    hostTools: new Map(offer.tools.map(({ name, namespace }) => [name, namespace])),
    sink: host.transcript,
    prepare: plan.prepareRecord,
    signal,
    notice,
  });

  using resources = new DisposableStack();
  const checkout = resources.use(
    await shared.threads.checkOut(place, {
      ...purpose,
      ...threadRequest(shared, request, host, setup, signal),
      cure: trial?.cure ?? (place.binding && cureBefore(place.binding.details)),
      carry(codex, before, cure) {
        const { dropped, turnSoFar } = trial ?? {};
        const move = { past: trial?.pastOf(before) ?? before, omit: cure, dropped, turnSoFar };
        if (!purpose.projection) return mirror.carry(codex, move);
        const { epoch, records } = purpose.projection;
        const isSameEpoch = epoch === place.binding?.details.epoch;
        return mirror.carry(codex, move, { records, isSameEpoch });
      },
      lacksHistory: (codex, { threadId, details }) => mirror.isAheadOf(codex, threadId, details),
      needsDispatcher: (details) => offer.needsDispatcher(details),
      sandbox: setup.sandbox,
      branch: setup.branch,
      unheard: channel.unheard,
      notice,
      onMove: trial ? (message) => trial.announceLater(message) : notice,
      onWait: () => emit({ type: "waiting", on: "thread" }),
    }),
  );
  for (const message of offer.notices)
    if (!checkout.memo.toolNotices?.includes(message)) notice(message);
  if (!channel.unheard) checkout.memo.toolNotices = offer.notices;
  if (plan.redacts) checkout.update({ redacted: true });
  checkout.thread.configure({
    model: setup.branch ? undefined : (place.model ?? checkout.thread.model),
    effort: request.effort ?? null,
  });
  checkout.update(await mirror.updateThread(mirroredThread(checkout)));
  checkout.update(await mirror.catchUp(mirroredThread(checkout)));
  cutOff?.report();
  trial?.begin(mirror, notice);

  const parts = { ...setup, checkout, mirror, notice, trial };
  const turn = turnParts(shared, request, host, channel, parts);
  resources.use(turn.policy);
  const { tools, dispatcher } = offer.implementations((tool) => turn.policy.guard(tool));
  turn.policy.serve(dispatcher);
  const held = resources.move();
  return {
    ...turn,
    offer,
    tools,
    toolChanges: offer.announcement(checkout.details),
    checkout,
    model: place.model ?? checkout.thread.model,
    plan,
    mirror,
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
  const { settings, threads } = shared;
  const branch = await prepareBranchTurn(
    supervisorHost(shared),
    heldSession(shared, request.session),
    { ...request, agentHome: host.agentHome, signal },
  );
  const sandbox = sandboxRequest(shared, host, branch?.policy);
  const place = threads.locate(request);
  const offer = offerTools(shared, request, host, place.binding?.details);
  // Work on an ephemeral thread itself must go to the server that has it.
  const ephemeral = (sameThread && place.binding?.details.ephemeral) || host.ephemeral;
  const { credential, agentHome } = host;
  const connection = (branch ? supervisionOptions : connectOptions)(shared, {
    credential,
    agentHome,
    ephemeral,
  });
  const plan = planPolicy({
    cwd: place.cwd,
    sessionKey: request.session,
    hooks: host.hooks,
    redact: settings.redact,
    nativeTools: settings.nativeTools,
    limits: host.limits,
    webSearch: host.webSearch,
    // An API key has no connectors.
    connectors: connection.credential?.type === "apiKey" ? undefined : settings.apps.allow,
    events: settings.nativeHookRelay.events,
    canApprove: host.approve !== undefined,
    canAsk: host.ask !== undefined,
  });
  if (plan.warning) emit({ type: "notice", message: plan.warning });
  if (plan.redacts) shared.trajectories?.withholdResults();
  return {
    place,
    branch,
    ephemeral,
    sandbox,
    plan,
    offer,
    connection,
  };
}

function threadRequest(
  { settings }: Shared,
  request: Work,
  { mcpServers }: Host,
  { connection, plan, offer, ephemeral }: Setup,
  signal: AbortSignal,
): Pick<CheckoutRequest, "connection" | "plan" | "options"> {
  const { serviceTier, passEnv } = settings.appServer;
  return {
    connection,
    plan,
    options: {
      tools: offer.declarations(),
      serviceTier,
      passEnv,
      personality: "none",
      ephemeral,
      config: {
        ...(mcpServers && { mcp_servers: mcpServers }),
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
    Pick<ActiveSession, "checkout" | "mirror"> & {
      notice(message: string): void;
      trial: TrialMove | undefined;
    },
): Pick<ActiveSession, "journal" | "policy" | "progress" | "pass" | "finish"> {
  const { place, plan, offer, ephemeral, checkout, mirror, notice, trial } = parts;
  const progress = new TurnProgress();
  const journal = new TurnJournal(
    ephemeral ? NO_JOURNAL : shared.sessions.journal(session),
    notice,
  );
  const record = new TurnRecord({
    shared,
    checkout,
    mirror: mirror.startTurn(mirroredThread(checkout), { hasPrompt: input !== undefined }),
    journal,
    notice,
  });
  const { thread } = checkout;
  const policy = checkout.threadPolicy.beginTurn(thread, {
    plan,
    prompt: textOf(input ?? []),
    imagesCount: imageCount(input ?? []),
    model: place.model,
    isHostTool: (name) => offer.isHostTool(name, checkout.details),
    reviewerDecides: checkout.policy.approvalsReviewer !== "user",
    // A spread would lose the methods of a host that is an instance of a class.
    approve: host.approve?.bind(host),
    ask: host.ask && record.recordingAnswers(host.ask.bind(host)),
    onApproval({ start, end, allowed }) {
      if (ephemeral) return;
      const message = { end, allowed };
      shared.trajectories?.add(thread.id, { time: start, type: "approval", message });
    },
    emit: pass,
    signal,
  });

  async function pass(raw: TurnEvent): Promise<void> {
    if (raw.type === "notice" && checkout.givenNotices.has(raw.message)) return;
    const received = record.receive(raw);
    const cleaning = policy.clean(received instanceof Promise ? await received : received);
    const event = cleaning instanceof Promise ? await cleaning : cleaning;
    if (!event) return;
    progress.see(event);
    if (progress.answered) trial?.accept();
    record.write(event);
    emit(forHost(event));
    policy.observe(event);
  }
  return { journal, policy, progress, pass, finish: (result) => record.finish(result) };
}
