// Reads a trajectory back as turns made of timed spans.
import { shellScriptOf } from "@codex-harness/client/internal";
import type { ServerNotification, TokenUsageBreakdown } from "@codex-harness/protocol";
import type { TrajectoryEntry } from "../entry.ts";
import type { Trajectories } from "../trajectories.ts";
import type { Description } from "./describe-item.ts";
import { timeSpent } from "./time-spent.ts";
import { TurnBuilder, type TurnDraft } from "./turn-builder.ts";
import type { Span, TracedTurn } from "./types.ts";

interface Frame {
  id?: number | string;
  method?: string;
  params?: {
    model?: string;
    rootTurnId?: string;
    cwd?: string;
    command?: string;
    reason?: string;
    questions?: { question: string }[];
  };
  result?: { decision?: unknown; action?: unknown };
  error?: { message: string };
}

/** An `approval` entry: a wait for a person that Codex knows nothing of. Its time is the start. */
export interface PolicyApproval {
  end: number;
  allowed: boolean;
}

type Source = Pick<Trajectories, "read">;

const TURN_KINDS: Record<string, TracedTurn["kind"] | undefined> = {
  "turn/start": "message",
  "review/start": "review",
  "thread/compact/start": "compaction",
};
const SETS_MODEL_OR_FOLDER = /^(turn\/start|thread\/(start|resume|settings\/update))$/;
const ASKS_THE_USER = /(requestApproval|requestUserInput|elicitation\/request)$/;

/** A thread's recorded turns, oldest first, each with its sub-agents' work. */
export function readTurns(source: Source, threadId: string): TracedTurn[] {
  return withSubAgents(source, threadId, new Set([threadId])).map((turn) => ({
    ...turn,
    time: timeSpent(turn.spans, turn.start, turn.end),
  }));
}

/** `seen` stops the recursion, since a sub-agent may speak to its parent or its siblings. */
function withSubAgents(source: Source, threadId: string, seen: Set<string>): TurnDraft[] {
  const builders = splitIntoTurns(source.read(threadId), threadId);
  const turns = builders.map(({ turn }) => turn);
  const children = new Set(builders.flatMap(({ subAgents }) => [...subAgents]));
  const unread = [...children].filter((id) => !seen.has(id));
  for (const id of unread) seen.add(id);
  for (const child of unread.flatMap((id) => withSubAgents(source, id, seen))) {
    const parent = turns.findLast(({ start }) => start <= child.start);
    if (!parent) continue;
    parent.spans.push(subAgentSpan(child));
    parent.end = Math.max(parent.end, child.end);
  }
  for (const { spans } of turns) spans.sort((a, b) => a.start - b.start);
  return turns;
}

function splitIntoTurns(entries: TrajectoryEntry[], threadId: string): TurnBuilder[] {
  const builders: TurnBuilder[] = [];
  let current: TurnBuilder | undefined;
  let model: string | undefined;
  let cwd: string | undefined;
  let total: TokenUsageBreakdown | undefined;
  const markUnfinished = (): void => current?.finish("unfinished", current.turn.end);
  const startTurn = (kind: TracedTurn["kind"], start: number): void => {
    markUnfinished();
    builders.push((current = new TurnBuilder({ threadId, kind, model, cwd, start })));
  };

  for (const entry of entries) {
    const { time, type, method = "" } = entry;
    const frame = entry.message as Frame;
    const notification = frame as ServerNotification;
    const kind = TURN_KINDS[method];
    if (type === "sent" && SETS_MODEL_OR_FOLDER.test(method)) {
      model = frame.params?.model ?? model;
      cwd = frame.params?.cwd ?? cwd;
    }
    const last = builders.at(-1);
    // The client interrupts a silent request, and goes on in a turn that names the first as its root.
    if (type === "sent" && frame.params?.rootTurnId && last?.turn.status === "interrupted")
      (current = last).retryAfterSilence(time);
    else if (type === "sent" && kind) startTurn(kind, time);
    // A sub-agent's turn has no request of ours, and the start of a long record may be gone.
    else if (!current && (method === "turn/started" || (!builders[0] && method === "item/started")))
      startTurn("message", time);

    if (notification.method === "thread/tokenUsage/updated") {
      current?.addUsageReport(notification.params.tokenUsage, total, time);
      total = notification.params.tokenUsage.total;
    } else if (notification.method === "turn/completed") {
      const { status, error } = notification.params.turn;
      current?.finish(status === "inProgress" ? "unfinished" : status, time, error?.message);
      current = undefined;
    } else if (kind && frame.error) {
      current?.finish("failed", time, frame.error.message);
      current = undefined;
    } else if (current) addEntry(current, entry);
  }
  markUnfinished();
  return builders;
}

function addEntry(
  builder: TurnBuilder,
  { time, type, method = "", message }: TrajectoryEntry,
): void {
  const frame = message as Frame;
  if (type === "approval") {
    const { end, allowed } = message as PolicyApproval;
    builder.begin(type, time, { kind: "approval", label: "A policy asks", details: {} });
    builder.end(type, end, { problem: allowed ? undefined : "declined" });
  } else if (!ASKS_THE_USER.test(method))
    builder.addNotification(message as ServerNotification, time);
  else if (type === "received")
    builder.begin(`request ${frame.id}`, time, describeRequest(method, frame));
  else {
    const { decision, action } = frame.result ?? {};
    const refused = ["decline", "cancel"].includes((decision ?? action) as string);
    builder.end(`request ${frame.id}`, time, { problem: refused ? "declined" : undefined });
  }
}

function describeRequest(method: string, { params = {} }: Frame): Description {
  const { command, reason, questions } = params;
  const asked = questions?.map((each) => each.question).join("\n") ?? "";
  const script = shellScriptOf(command ?? "");
  return {
    kind: "approval",
    label: method.endsWith("UserInput")
      ? `Question ${asked}`
      : `Approval ${script && `$ ${script}`}`,
    details: { Command: script, Question: asked, Reason: reason ?? "" },
  };
}

function subAgentSpan({ threadId, status, start, end, spans, ...turn }: TurnDraft): Span {
  return {
    kind: "subAgent",
    label: `Sub-agent ${turn.prompt}`,
    start,
    end,
    problem: status === "completed" ? undefined : status,
    details: {
      Task: turn.prompt,
      Reply: turn.reply,
      Tokens: String(turn.usage.totalTokens),
      Thread: threadId,
    },
    children: spans,
  };
}
