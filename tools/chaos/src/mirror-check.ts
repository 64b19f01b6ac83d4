import { join } from "node:path";
import { type Codex, connect } from "@codex-harness/client";
import { withUnlistedMessage } from "@codex-harness/client/internal";
import { openSessions } from "@codex-harness/sessions";
import type { ModelRequest, ScratchCodex } from "@codex-harness/testkit";
import {
  openTranscripts,
  recentRecords,
  type TranscriptRecord,
} from "@codex-harness/transcript-mirror";
import type { Ledger } from "./ledger.ts";
import { stateOf } from "./stage.ts";

/** Compares each session's mirror with what its model was given, with Codex's own record, and with the effects on disk. */
export async function checkMirrors(
  scratch: ScratchCodex,
  ledger: Ledger,
  effects: string[],
): Promise<void> {
  await using codex = await connect({ env: scratch.env });
  using sessions = openSessions(stateOf(scratch));
  using transcripts = openTranscripts(join(stateOf(scratch), "transcripts.sqlite"));
  const recordedSteps = new Set<string>();
  for (const { session, threadId } of await sessions.list()) {
    const records = await recentRecords(transcripts.session(session), Infinity);
    for (const record of records) recordedSteps.add(stepOf(record));
    const request = ledger.lastRequests.get(session);
    const gap = request ? gapInRequest(records, request) : "was never asked";
    ledger.require(!gap, `The model of ${session} ${gap}.`);

    if (ledger.threads.damaged.has(threadId)) continue;
    const mirrored = messagesOf(records.filter((record) => record.threadId === threadId));
    const stored = await storedMessages(codex, threadId);
    const at = [...stored, ""].findIndex((text, index) => text !== (mirrored[index] ?? ""));
    const around = (texts: string[]): string =>
      JSON.stringify(texts.slice(Math.max(0, at - 1), at + 2));
    ledger.require(
      at < 0,
      `The mirror of ${session} has ${around(mirrored)} where Codex has ${around(stored)}.`,
    );
  }

  // A command that is still running is in no record of Codex's, so a remote one can go unseen.
  const unseen = ledger.entries.filter(
    ({ plan, outcome, faults }) =>
      plan.site === "remote" && outcome?.result.status !== "completed" && faults.length > 0,
  );
  const excused = new Set(unseen.map(({ plan }) => plan.id));
  for (const effect of effects) {
    const [action, step = ""] = effect.split(" ");
    if (action !== "asked" && !excused.has(Number.parseInt(step)))
      ledger.require(recordedSteps.has(step), `No mirror has the effect "${effect}".`);
  }
}

/** How the request for a session's last answer differs from its history, if it does. */
function gapInRequest(history: TranscriptRecord[], request: ModelRequest): string | undefined {
  const records = history.slice(
    0,
    history.findLastIndex(({ role }) => role === "assistant"),
  );
  const given = request.body.input
    .filter(({ role }) => role === "user" || role === "assistant")
    .flatMap(({ content }) => (Array.isArray(content) && content[0]?.text) || [])
    .filter((text) => /^(turn|steer|answer) \d/.test(text));
  const shown = messagesOf(records);
  const extra = given.find((text) => !shown.includes(text));
  if (extra) return `has "${extra}", which its history lacks`;

  // A compaction's summary stands for what came before it.
  const recent = records.slice(records.findLastIndex(({ role }) => role === "compaction") + 1);
  const wanted = messagesOf(recent);
  const tail = given.slice(-wanted.length);
  const at = wanted.findIndex((text, index) => text !== tail[index]);
  if (at >= 0) return `has ${JSON.stringify(tail)} where its history has ${JSON.stringify(wanted)}`;
  const calls = JSON.stringify(request.body.input.filter((item) => item.type?.endsWith("_call")));
  const steps = new Set(Array.from(calls.matchAll(/ (\d+\.\d+)/g), ([, step]) => step));
  const missing = recent.map(stepOf).find((step) => step && !steps.has(step));
  return missing && `lacks the call of step ${missing}`;
}

/** The turn and step that a call's arguments name. */
function stepOf({ tool }: TranscriptRecord): string {
  return / (\d+\.\d+)/.exec(JSON.stringify(tool?.input ?? ""))?.[1] ?? "";
}

function messagesOf(records: TranscriptRecord[]): string[] {
  return records.flatMap(({ role, text }) => (role === "user" || role === "assistant" ? text : []));
}

async function storedMessages(codex: Codex, threadId: string): Promise<string[]> {
  const stored: string[] = [];
  const params = { threadId, itemsView: "full", sortDirection: "asc" } as const;
  for await (const turn of codex.list("thread/turns/list", params)) {
    const { items } = await withUnlistedMessage(codex, threadId, turn);
    for (const item of items) {
      if (item.type === "agentMessage") stored.push(item.text);
      if (item.type === "userMessage" && item.content[0]?.type === "text")
        stored.push(item.content[0].text);
    }
  }
  return stored;
}
