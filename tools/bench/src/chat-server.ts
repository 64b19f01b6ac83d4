// A stand-in app-server that answers each turn at once, with the notifications of a small real one.
// The real Codex's own cost grows with the context, and would hide any growth in ours.
import { createInterface } from "node:readline";
import { ANSWER } from "./chat.ts";

const line = (frame: object): string => `${JSON.stringify(frame)}\n`;

function answer(request: string): string {
  const { id, method, params } = JSON.parse(request);
  if (id === undefined) return "";
  if (method === "turn/start") return turnFor(id, params.threadId, params.input);
  // One result serves every other request.
  const thread = { id: crypto.randomUUID() };
  const result = { userAgent: "chat/1.0.0", thread, modelProvider: "openai", config: {} };
  return line({ id, result });
}

function turnFor(id: number, threadId: string, content: unknown): string {
  const [turnId, itemId] = [crypto.randomUUID(), crypto.randomUUID()];
  const notify = (method: string, params: object): string =>
    line({ method, params: { threadId, turnId, ...params } });
  const turn = { id: turnId, status: "inProgress" };
  const question = { type: "userMessage", id: crypto.randomUUID(), content };
  const message = { type: "agentMessage", id: itemId, phase: "final_answer" };
  return [
    line({ id, result: { turn } }),
    notify("turn/started", { turn }),
    notify("item/started", { item: question }),
    notify("item/completed", { item: question }),
    notify("item/started", { item: { ...message, text: "" } }),
    ...ANSWER.split(/(?= )/).map((delta) => notify("item/agentMessage/delta", { itemId, delta })),
    notify("item/completed", { item: { ...message, text: ANSWER } }),
    notify("turn/completed", { turn: { ...turn, status: "completed" } }),
  ].join("");
}

for await (const request of createInterface(process.stdin)) process.stdout.write(answer(request));
