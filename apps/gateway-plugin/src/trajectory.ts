import { messageOf, type TurnEvent } from "@codex-harness/client";
import { embeddedAgentLog } from "openclaw/plugin-sdk/agent-harness-runtime";
import type { Attempt } from "./sdk.ts";

/** Adds a turn's outline to the gateway's own trajectory, which `/export-trajectory` gives. */
export function recordInTrajectory(attempt: Attempt, event: TurnEvent): void {
  try {
    record(attempt, event);
  } catch (error) {
    // A gap in the trajectory is no reason to lose the turn.
    embeddedAgentLog.warn(`codex-harness: the trajectory lacks an event: ${messageOf(error)}`);
  }
}

export async function flushTrajectory({ hostCapabilities }: Attempt): Promise<void> {
  await hostCapabilities.trajectory?.flush();
}

function record({ hostCapabilities: { trajectory } }: Attempt, event: TurnEvent): void {
  const { type: _, ...data } = event;
  if (event.type === "started") trajectory?.recordEvent("session.started", data);
  else if (event.type === "input")
    trajectory?.recordEvent("prompt.submitted", { prompt: event.texts.join("\n") });
  else if (event.type === "message")
    trajectory?.recordEvent("model.completed", { assistantTexts: [event.text] });
  else if (event.type === "tool" && event.phase !== "output")
    trajectory?.recordEvent(event.phase === "start" ? "tool.call" : "tool.result", {
      ...data,
      toolCallId: event.id,
    });
}
