// Commands about one session's thread.
import { type Codex, CodexError } from "@codex-harness/client";
import type { SessionBinding } from "@codex-harness/harness";
import { recentRecords } from "@codex-harness/transcript-mirror";
import { clip, type Context, type Report, table } from "./command.ts";

async function requireBinding({ harness, request }: Context): Promise<SessionBinding> {
  const bound = await harness.binding(request.session);
  if (bound) return bound;
  throw new CodexError(
    "not-found",
    `The session "${request.session}" has no thread. Run a turn in it first.`,
  );
}

export async function binding(context: Context): Promise<Report<SessionBinding>> {
  const data = await requireBinding(context);
  return {
    data,
    text: table(
      [
        ["session", data.session],
        ["thread", data.threadId],
        ["folder", data.cwd],
        ["model", data.model ?? "Codex's default"],
      ],
      "",
    ),
  };
}

export async function resume(
  { harness, host, request }: Context,
  threadId: string = "",
): Promise<Report> {
  if (!threadId.trim())
    throw new CodexError("invalid", "Name the thread to resume. The threads command lists them.");
  await harness.resume(request, threadId.trim(), host);
  return {
    data: await harness.binding(request.session),
    text: `The session "${request.session}" now continues thread ${threadId.trim()}.`,
  };
}

export async function detach(context: Context): Promise<Report> {
  const data = await requireBinding(context);
  await context.harness.detach(context.request);
  return {
    data,
    text: `Detached from thread ${data.threadId}. The next turn starts a new one, from this session's history.`,
  };
}

export async function reset({ harness, host, request }: Context): Promise<Report> {
  const { session } = request;
  // Most likely a mistyped name, and the session that was meant still has its past.
  const hasHistory = host.transcript && (await recentRecords(host.transcript, 1)).length > 0;
  if (host.transcript && !hasHistory && !(await harness.binding(session)))
    throw new CodexError("not-found", `The session "${session}" has nothing to reset.`);
  await harness.reset(request, host);
  return {
    data: { session },
    text: `The session "${session}" starts afresh. What was said can still be found by search.`,
  };
}

export async function compact({ harness, host, request }: Context): Promise<Report> {
  const data = await harness.compact(request, host);
  const sizes = `Compacted from ${data.tokensBefore ?? "an unknown number of"} to about ${data.tokensAfter ?? "an unknown number of"} tokens.`;
  return { data, text: [sizes, data.summary].filter(Boolean).join("\n\n") };
}

/** With no instructions, it reviews the uncommitted changes. */
export async function review(
  { harness, host, request }: Context,
  instructions: string = "",
): Promise<Report> {
  const turn = harness.review(
    request,
    instructions.trim() ? { type: "custom", instructions } : { type: "uncommittedChanges" },
    host,
  );
  for await (const event of turn) request.onEvent?.(event);
  const { status, text, error, threadId } = await turn.result;
  if (status !== "completed")
    throw new CodexError(error?.kind ?? "busy", error?.message ?? "The review was stopped.");
  return { data: { threadId, text }, text };
}

export async function rewind(
  { harness, host, request }: Context,
  count: string = "1",
): Promise<Report> {
  const dropped = await harness.rewind(
    request,
    /^\s*\d+\s*$/.test(count) ? Number(count) : Number.NaN,
    host,
  );
  const lines = [
    "Dropped from the conversation (files stay as they are):",
    ...dropped.map((prompt) => `  ${clip(prompt, 100)}`),
  ];
  return { data: { dropped }, text: lines.join("\n") };
}

/** Sends the thread to OpenAI, if a person says yes. Otherwise nothing is sent and no id is shown. */
export async function diagnostics(context: Context, note: string = ""): Promise<Report> {
  const { harness, host, request, channel = "unknown" } = context;
  const { session, threadId, cwd } = await requireBinding(context);
  const title = "Send this conversation to OpenAI as Codex feedback?";
  const reason = "The upload has the thread, its sub-agents' threads and Codex's logs, unredacted.";
  const signal = request.signal ?? new AbortController().signal;
  const approval = {
    kind: "policy",
    title,
    reason,
    toolName: "diagnostics",
    input: { note },
    cwd,
    once: true,
  } as const;
  const decision = await Promise.resolve(host.approve?.(approval, signal));
  if (signal.aborted || (decision !== "allow-once" && decision !== "allow-always"))
    throw new CodexError("policy", "Not approved, so nothing was sent.");

  const upload = { classification: "bug", reason: note || undefined, threadId, includeLogs: true };
  const send = (codex: Codex): Promise<string> =>
    codex.request("feedback/upload", upload).then(() => codex.codexHome);
  const isBranch = await harness.supervision.branchOf(session);
  const codexHome = await (isBranch
    ? harness.supervision.withCodex({ ...host, signal }, send)
    : harness.withCodex(host, send, signal));
  const data = { channel, session, threadId, codexHome, inspect: `codex resume ${threadId}` };
  return {
    data,
    text: `Sent to OpenAI.\n${table(
      [
        ["channel", channel],
        ["session", session],
        ["thread", threadId],
        ["inspect", data.inspect],
        ["with CODEX_HOME", codexHome],
      ],
      "",
    )}`,
  };
}
