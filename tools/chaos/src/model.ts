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

const RUNNING_CELL = /Script running with cell ID (\S+)/;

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
    const { id, actions, outputs, runningCell } = progressOf(request);
    if (runningCell) return reply.play(callsDirectly("wait", { cell_id: runningCell }));
    const done = outputs.length;
    const action = actions[done];
    // Its reasoning is encrypted for the account, so no other account can go on with the thread.
    return reply.play([
      thinks(),
      action ? stepFor(action, id, `${id}.${done}`) : says(answerTo(id).split(/(?<= )/)),
    ]);
  };
}

/** How far the model has come with the newest prompt. */
export interface Progress {
  id: string;
  actions: Action[];
  /** What each action that has ended gave back. */
  outputs: string[];
  /** A steer makes a script return at once and run on, and the model is told to wait for it. */
  runningCell: string | undefined;
}

export function progressOf({ body: { input }, toolOutputs }: ModelRequest): Progress {
  const start = input.findLastIndex(
    (item) => item.role === "user" && textOf(item).startsWith("turn "),
  );
  const [, id = "", ...actions] = textOf(input[start]).split(" ");
  const earlier = input.slice(0, start).filter((item) => "output" in item);
  const outputs = toolOutputs.slice(earlier.length);
  return {
    id,
    actions: actions as Action[],
    outputs: outputs.filter((output) => !RUNNING_CELL.test(output)),
    runningCell: RUNNING_CELL.exec(outputs.at(-1) ?? "")?.[1],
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
