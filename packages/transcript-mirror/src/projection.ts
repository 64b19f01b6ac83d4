import { shorten, type TranscriptRecord } from "./records.ts";

/** About 50,000 tokens, which leaves most of any model's context for the work ahead. */
const MOST_CHARACTERS = 200_000;
const RESULT_LENGTH = 2_000;

export interface Projection {
  /** Responses API items for `thread/inject_items`, oldest first. */
  items: object[];
  /** What did not fit or cannot be carried, each as words for the user. */
  leftBehind: string[];
}

/** The newest part of a conversation, for a thread that has not heard it. `records` come newest first. */
export async function project(
  records: Iterable<TranscriptRecord> | AsyncIterable<TranscriptRecord>,
): Promise<Projection> {
  const groups: object[][] = [];
  const leftBehind = new Set<string>();
  const callIds = new Set<string>();
  let room = MOST_CHARACTERS;
  for await (const record of records) {
    const { role, tool } = record;
    if (record.attachments) leftBehind.add("attachments");
    // A provider refuses a call id that it has seen twice.
    if (tool && !callIds.has(tool.callId)) {
      callIds.add(tool.callId);
      const pair = callItems(tool, shorten(record.text, RESULT_LENGTH));
      room -= JSON.stringify(pair).length;
      if (room >= 0) groups.push(pair);
    } else if ((role === "user" || role === "assistant") && record.text) {
      const content = [
        { type: role === "user" ? "input_text" : "output_text", text: record.text.slice(-room) },
      ];
      if (room > 0) groups.push([{ type: "message", role, content }]);
      room -= record.text.length;
    }
    if (room < 0) {
      leftBehind.add("the oldest messages");
      break;
    }
  }
  return { items: groups.toReversed().flat(), leftBehind: [...leftBehind] };
}

// As a call and its output, so that a result's text has no more authority than it had at first.
function callItems(
  { name, callId, input, status }: NonNullable<TranscriptRecord["tool"]>,
  result: string,
): object[] {
  const call_id = callId.slice(0, 64);
  return [
    {
      type: "function_call",
      call_id,
      name: name.replace(/[^\w-]/g, "_"),
      arguments: JSON.stringify(shapeOf(input ?? {})),
    },
    {
      type: "function_call_output",
      call_id,
      output: `[An earlier call, ${status}. Its argument values are left out.]\n${result}`,
    },
  ];
}

/** The keys and types of a value, and none of its content. */
function shapeOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice(0, 1).map(shapeOf);
  if (value === null || typeof value !== "object") return `<${typeof value}>`;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, shapeOf(field)]));
}
