import { setTimeout as sleep } from "node:timers/promises";
import {
  calls,
  callsDirectly,
  compacts,
  type ModelRequest,
  runs,
  says,
  type Step,
  thinks,
} from "@codex-harness/testkit";
import type { Action } from "./plan.ts";

/** Every effect adds a line here, in the working folder, that names its turn and step. */
export const EFFECTS = "effects.log";

export function answerTo(id: number | string): string {
  return `answer ${id} é\u2028.`;
}

export function hangingCommand(id: number | string): string {
  return `sleep 600.${id}`;
}

/** A model with no memory: it does the next action of the newest prompt. Asked twice, it acts twice. */
export function obedientModel(onRequest: (request: ModelRequest) => void): Step {
  return (reply) => {
    const { request } = reply;
    if (request.caller === "compaction") return reply.play(compacts("Summary"));
    onRequest(request);
    const { input } = request.body;
    const start = input.findLastIndex(
      (item) => item.role === "user" && textOf(item).startsWith("turn "),
    );
    const [, id = "", ...actions] = textOf(input[start]).split(" ");
    // A steer makes a script return at once and run on, and the model is told to wait for it.
    const cells = input
      .slice(start)
      .filter((item) => "output" in item)
      .map(
        ({ output }) => /Script running with cell ID ([^\s"\\]+)/.exec(JSON.stringify(output))?.[1],
      );
    const running = cells.at(-1);
    if (running) return reply.play(callsDirectly("wait", { cell_id: running }));
    const done = cells.filter((cell) => !cell).length;
    const action = actions[done] as Action | undefined;
    // Its reasoning is encrypted for the account, so no other account can go on with the thread.
    return reply.play([
      thinks(),
      action ? stepFor(action, id, `${id}.${done}`) : says(answerTo(id).split(/(?<= )/)),
    ]);
  };
}

function textOf(item: ModelRequest["body"]["input"][number] | undefined): string {
  return (Array.isArray(item?.content) && item.content[0]?.text) || "";
}

function stepFor(action: Action, id: string, step: string): Step {
  const effect = `echo ${action} ${step} >> ${EFFECTS}`;
  const tool = calls("record", { effect: `${action} ${step}` }, "host");
  switch (action) {
    case "tool":
      return tool;
    case "extraTool":
      return calls("extra", { effect: `${action} ${step}` }, "host");
    case "stall":
      return [() => sleep(100), tool];
    case "codexAsks":
      return runs(effect, { escalate: "To be asked" });
    case "hang":
      return runs(`${hangingCommand(id)} & wait`, { yieldMs: 30_000 });
    default:
      return runs(effect);
  }
}
