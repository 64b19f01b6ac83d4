export const TOOL = {
  name: "ticket",
  description: "Reads a ticket",
  parameters: { type: "object", properties: { id: { type: "number" } } },
} as const;

export const TOOL_RESULT = "The ticket is open.";
