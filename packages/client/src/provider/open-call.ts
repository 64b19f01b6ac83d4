const TURN_START = /"type":"task_started"/;
const CALL = /"type":"(?:function|custom_tool|tool_search)_(call|call_output|output)"/;
/** A record's kind is within this many characters of its start. */
const HEAD_LENGTH = 200;

/**
 * Whether the last turn in these lines of a thread's file has a tool call with no result yet. Many
 * calls have no item while they run, such as a poll of a command or a script that sleeps.
 */
export function hasOpenCall(tail: string[]): boolean {
  const answered = new Set<string | undefined>();
  for (const line of tail.toReversed()) {
    const head = line.slice(0, HEAD_LENGTH);
    if (TURN_START.test(head)) return false;
    const part = CALL.exec(head)?.[1];
    if (!part) continue;
    const callId = /"call_id":"([^"]*)"/.exec(line)?.[1];
    if (part !== "call") answered.add(callId);
    // A search that the provider runs itself has no id.
    else if (callId && !answered.has(callId)) return true;
  }
  return false;
}
