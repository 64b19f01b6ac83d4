import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { openSessions } from "@codex-harness/sessions";
import type { ScratchCodex } from "@codex-harness/testkit";
import { openTranscripts, recentRecords } from "@codex-harness/transcript-mirror";
import type { Ledger } from "./ledger.ts";
import { stateOf } from "./stage.ts";

/** Compares each session's mirror with Codex's own record of its thread, and with the effects on disk. */
export async function checkMirrors(
  scratch: ScratchCodex,
  ledger: Ledger,
  effects: string[],
): Promise<void> {
  await using codex = await connect({ env: scratch.env });
  using sessions = openSessions(stateOf(scratch));
  using transcripts = openTranscripts(join(stateOf(scratch), "transcripts.sqlite"));
  const recordedSteps = new Set<string>();
  for (const { session, threadId } of sessions.list()) {
    const records = await recentRecords(transcripts.session(session), Infinity);
    for (const { tool } of records)
      recordedSteps.add(/ (\d+\.\d+)/.exec(JSON.stringify(tool?.input ?? ""))?.[1] ?? "");
    const mirrored = records.flatMap(({ role, text }) =>
      role === "user" || role === "assistant" ? text : [],
    );

    const stored: string[] = [];
    const params = { threadId, itemsView: "full", sortDirection: "asc" } as const;
    for await (const { items } of codex.list("thread/turns/list", params)) {
      for (const item of items) {
        if (item.type === "agentMessage") stored.push(item.text);
        if (item.type === "userMessage" && item.content[0]?.type === "text")
          stored.push(item.content[0].text);
      }
    }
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
