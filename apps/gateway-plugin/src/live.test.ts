// What a chat channel is sent. The gateway's tests have only the web chat, which reads the history.
import { expect, test, vi } from "vitest";
import { LiveView } from "./live.ts";

test.each([
  ["automatic", ["First answer"]],
  ["message_tool_only", []],
])(
  "with %s delivery, an answer that a steer follows is posted as %j",
  async (sourceReplyDeliveryMode, posted) => {
    const onBlockReply = vi.fn();
    const view = new LiveView({ runId: "run", sourceReplyDeliveryMode, onBlockReply });
    const answer = (text) => ({ type: "message", phase: "answer", itemId: text, text });
    const input = { type: "input" };
    for (const event of [input, answer("First answer"), input, input, answer("Last answer")])
      await view.show(event);
    expect(onBlockReply.mock.calls.map(([{ text }]) => text)).toEqual(posted);
  },
);
