// A stand-in app-server that answers each turn with a prepared flood of deltas. The real Codex
// cannot emit them fast enough to show a client's cost.
import { createInterface } from "node:readline";
import { DELTA } from "./flood.ts";

const [count = 0, wordsEach = 0] = process.argv.slice(2).map(Number);
const [threadId, turnId] = [crypto.randomUUID(), crypto.randomUUID()];
const line = (frame: object): string => `${JSON.stringify(frame)}\n`;
const turn = { id: turnId, status: "completed", items: [], error: null };
const delta = line({
  method: "item/agentMessage/delta",
  params: { threadId, turnId, itemId: "msg_1", delta: DELTA.repeat(wordsEach) },
});
const flood = Buffer.concat([
  Buffer.from(line({ method: "turn/started", params: { threadId, turn } })),
  Buffer.alloc(delta.length * count, delta),
  Buffer.from(line({ method: "turn/completed", params: { threadId, turn } })),
]);
// One result serves every request.
const result = {
  userAgent: "flood/1.0.0",
  thread: { id: threadId },
  modelProvider: "openai",
  config: {},
  data: [],
  turn,
};

for await (const request of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(request);
  if (id !== undefined) process.stdout.write(line({ id, result }));
  if (method === "turn/start") process.stdout.write(flood);
}
