// The floor: the least code that can run a turn. It splits lines, parses them, and keeps the text.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Contender, Target } from "./contender.ts";

interface Frame {
  id?: number;
  method?: string;
  result: { thread: { id: string }; data: unknown[] };
  params: { delta: string };
}

export interface BareClient extends Contender {
  request(method: string, params: object): Promise<Frame>;
}

export async function bareClient({ command, args, env, cwd }: Target): Promise<BareClient> {
  const child = spawn(command, args, {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const waiting = new Map<number | string | undefined, (frame: Frame) => void>();
  let [partial, text, lastId] = ["", "", 0];
  child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) {
      const frame: Frame = JSON.parse(line);
      if (frame.method === "item/agentMessage/delta") text += frame.params.delta;
      else waiting.get(frame.method ?? frame.id)?.(frame);
    }
  });
  const next = (key: number | string): Promise<Frame> =>
    new Promise((resolve) => waiting.set(key, resolve));
  const request = (method: string, params: object): Promise<Frame> => {
    child.stdin.write(`${JSON.stringify({ id: ++lastId, method, params })}\n`);
    return next(lastId);
  };

  await request("initialize", { clientInfo: { name: "bare", version: "0" } });
  child.stdin.write('{"method":"initialized"}\n');
  const threadId = (await request("thread/start", { cwd })).result.thread.id;
  return {
    request,
    async turn(prompt) {
      text = "";
      await Promise.all([
        next("turn/completed"),
        request("turn/start", { threadId, input: [{ type: "text", text: prompt }] }),
      ]);
      return text;
    },
    async [Symbol.asyncDispose]() {
      child.stdin.end();
      await once(child, "exit");
    },
  };
}
