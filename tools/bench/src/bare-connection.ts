// The floor: the least code that can run a turn. It splits lines, parses them, and keeps the text.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Target } from "./contender.ts";

interface Frame {
  id?: number;
  method?: string;
  error?: { code: number; message: string };
  result: { thread: { id: string }; data: unknown[] };
  params: { threadId: string; delta: string };
}

/** Codex refuses requests with this while its queue is full. */
const OVERLOADED = -32001;

export interface BareConnection extends AsyncDisposable {
  request(method: string, params: object): Promise<Frame>;
  /** Resolves with the text that was streamed. */
  turn(threadId: string, prompt: string): Promise<string>;
}

/** `toolResult` is the answer to every call of a dynamic tool. */
export async function bareConnection(
  { command, args, env }: Omit<Target, "cwd">,
  toolResult: string = "",
): Promise<BareConnection> {
  const child = spawn(command, args, {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const send = (frame: object): void => void child.stdin.write(`${JSON.stringify(frame)}\n`);
  const requests = new Map<number | undefined, (frame: Frame) => void>();
  const turns = new Map<string, { text: string; end(text: string): void }>();
  let [partial, lastId] = ["", 0];

  function receive(frame: Frame): void {
    const { id, method, params } = frame;
    if (!method) return requests.get(id)?.(frame);
    const turn = turns.get(params?.threadId);
    if (!turn) return;
    if (method === "item/agentMessage/delta") turn.text += params.delta;
    else if (method === "turn/completed") turn.end(turn.text);
    else if (method === "item/tool/call")
      send({
        id,
        result: { success: true, contentItems: [{ type: "inputText", text: toolResult }] },
      });
  }
  child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) receive(JSON.parse(line));
  });
  async function request(method: string, params: object): Promise<Frame> {
    send({ id: ++lastId, method, params });
    const frame = await new Promise<Frame>((resolve) => requests.set(lastId, resolve));
    if (frame.error?.code === OVERLOADED) return request(method, params);
    if (frame.error) throw new Error(`${method}: ${frame.error.message}`);
    return frame;
  }

  const capabilities = { experimentalApi: true };
  await request("initialize", { clientInfo: { name: "bare", version: "0" }, capabilities });
  send({ method: "initialized" });
  return {
    request,
    turn(threadId, text) {
      void request("turn/start", { threadId, input: [{ type: "text", text }] });
      return new Promise((end) => turns.set(threadId, { text: "", end }));
    },
    async [Symbol.asyncDispose]() {
      child.stdin.end();
      await once(child, "exit");
    },
  };
}
