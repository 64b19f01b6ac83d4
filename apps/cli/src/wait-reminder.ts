// `run` has no status line, and a provider may be silent for ten minutes before the turn fails.
import type { TurnEvent, WaitingOn } from "@codex-harness/client";
import type { Note } from "./terminal.ts";

const MINUTE_MS = 60_000;

/** The waits that nothing else on the screen explains. */
const SUBJECTS: Partial<Record<WaitingOn, string>> = {
  model: "the model",
  retry: "the model's provider, which Codex is trying again",
  compaction: "the model to compact the conversation",
  connection: "the connection to Codex",
  thread: "this session's current turn to end",
  subAgents: "sub-agents",
};

/** Says what a quiet turn waits for, once for each minute of the wait. */
export function waitReminder(): (event: TurnEvent) => Note[] {
  let minutesSaid = 0;
  return (event) => {
    if (event.type !== "waiting") return [];
    const minutes = Math.floor((event.forMs ?? 0) / MINUTE_MS);
    const isNew = minutes > minutesSaid;
    minutesSaid = minutes;
    const subject = SUBJECTS[event.on];
    if (!isNew || !subject) return [];
    return [{ text: `Still waiting, after ${minutes} min, for ${subject}.`, style: "dim" }];
  };
}
