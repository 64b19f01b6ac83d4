import type { HostTool } from "@codex-harness/host-tools";
import type { Heartbeat, HeartbeatResponse } from "./instructions.ts";

const PARAMETERS = {
  type: "object",
  properties: {
    notify: { type: "boolean" },
    message: { type: "string", description: "What to tell the user, if notifying." },
  },
  required: ["notify"],
  additionalProperties: false,
};

export function heartbeatGuidance({ checklist }: Heartbeat): string {
  return [
    "This turn is a heartbeat: a timer started it, and nobody is waiting for a reply.",
    checklist?.content.trim() && `Read ${checklist.path} for what to check.`,
    "End by calling the host tool heartbeat_respond; search for it if you do not see it. Stay quiet unless something needs the user now.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function heartbeatTool(heartbeat: Heartbeat, isHeartbeat: boolean): HostTool {
  return {
    name: "heartbeat_respond",
    description: "Ends a heartbeat turn: stay quiet, or notify the user with a message.",
    parameters: PARAMETERS,
    async execute(args) {
      const response = args as HeartbeatResponse;
      if (!isHeartbeat) throw new Error("This turn is not a heartbeat. Reply to the user instead.");
      if (response.notify && !response.message?.trim())
        throw new Error("To notify, give a message.");
      await heartbeat.respond?.(response);
      return "Recorded.";
    },
  };
}
