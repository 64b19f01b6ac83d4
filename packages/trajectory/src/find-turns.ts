// Finds the lines of a trajectory, and the sub-agents' threads, that a rewind must erase.

/** The requests that carry a turn's prompt. */
const SENDS_PROMPT = /^\{"time":\d+,"type":"sent","method":"(turn|review)\/start"/;
/** These frames come between turns, so a turn's lines all follow the last of them. */
const BETWEEN_TURNS = /^\{[^{]*"method":"(turn\/completed|thread\/(start|resume))"/;
const ABOUT_AN_ITEM = /^\{[^{]*"method":"item\//;
const SUB_AGENTS = /"(?:receiverThreadIds":(\[[^\]]*\])|agentThreadId":("[^"]*"))/g;

/** The index of the first line that belongs to one of the turns, or the number of lines if none does. */
export function startOfTurns(lines: readonly string[], turnIds: readonly string[]): number {
  const mention = lines.findIndex((line) => turnIds.some((id) => line.includes(id)));
  // One long turn's model requests can push out every frame that names it.
  if (mention < 0) return lines.some((line) => line.includes('"turn/started"')) ? lines.length : 0;
  const before = lines.slice(0, mention);
  const request = before.findLastIndex(
    (line) => SENDS_PROMPT.test(line) || BETWEEN_TURNS.test(line),
  );
  if (request < 0) return 0;
  // A sub-agent's turn, or another client's, has no request of ours.
  if (!SENDS_PROMPT.test(before[request] ?? "")) return mention;
  // Earlier tries that were refused or lost before they had an item may hold the same prompt.
  const lastItem = before.slice(0, request).findLastIndex((line) => ABOUT_AN_ITEM.test(line));
  return lines.findIndex((line, index) => index > lastItem && SENDS_PROMPT.test(line));
}

/** The threads of the sub-agents that these lines name. */
export function subAgentsIn(lines: readonly string[]): Set<string> {
  const named = lines.flatMap((line) => [...line.matchAll(SUB_AGENTS)]);
  return new Set(named.flatMap(([, list, one]): string[] => JSON.parse(list ?? `[${one}]`)));
}
