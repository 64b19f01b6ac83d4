// Codex gives a message to the model just before it lists it. If a turn is interrupted or its server
// dies in between, only the thread's file shows that the model has the message.
import type { ThreadItem, Turn as StoredTurn } from "@codex-harness/protocol";
import { type RolloutSource, rolloutTail } from "../history/rollout-file.ts";

/** These stand for the client's id of an unlisted message, which the file does not have. */
export const UNLISTED = { prompt: "unlisted-prompt", steer: "unlisted-steer" } as const;

/** The turn, with its unlisted message as the last item if it has one. */
export async function withUnlistedMessage(
  codex: RolloutSource,
  threadId: string,
  turn: StoredTurn,
): Promise<StoredTurn> {
  if (turn.status !== "interrupted") return turn;
  try {
    const last = (await rolloutTail(codex, threadId)).findLast(
      (line) => (isGiven(line) || isListed(line)) && line.includes(`"turn_id":"${turn.id}"`),
    );
    if (!last || isListed(last)) return turn;
    const { id, content } = JSON.parse(last).payload;
    const isSteer = turn.items.some(({ type }) => type === "userMessage");
    const message: ThreadItem = {
      type: "userMessage",
      id,
      clientId: isSteer ? UNLISTED.steer : UNLISTED.prompt,
      content: content.map(({ text = "", image_url: url }: Record<string, string>) =>
        url
          ? { type: "image", url }
          : { type: "text", text: codex.mask?.(text) ?? text, text_elements: [] },
      ),
    };
    return { ...turn, items: [...turn.items, message] };
  } catch {
    return turn;
  }
}

function isGiven(line: string): boolean {
  return (
    line.slice(0, 200).includes('"role":"user"') && line.includes('"provenance":{"type":"user"}')
  );
}

function isListed(line: string): boolean {
  return line.slice(0, 320).includes('"type":"UserMessage"');
}
