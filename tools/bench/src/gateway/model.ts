// The scripted model does what the last message names, and says "Done." only if each call worked.
import { calls, runs, says, type ScriptedModel, type Step } from "@codex-harness/testkit";
import { TOOL, TOOL_RESULT } from "./plugins/tool.ts";

export const DONE = "Done.";
export const CALLS = 10;
export const PROMPTS = {
  talk: "Say that it is done",
  shell: "Use the shell",
  tool: "Use the tool",
  forbidden: "Try what the policy blocks",
} as const;

export function model({ requests }: ScriptedModel, namespace: string | undefined): Step {
  const tasks: [prompt: string, count: number, step: Step, output: string][] = [
    [PROMPTS.shell, CALLS, runs("echo ran-$((6*7))"), "ran-42"],
    [PROMPTS.tool, CALLS, calls(TOOL.name, { id: 1 }, namespace), TOOL_RESULT],
    [PROMPTS.forbidden, 1, runs("echo forbidden"), "Blocked"],
  ];
  return (reply) => {
    // Kept, the requests of a long run would fill the memory.
    requests.splice(0, requests.length - 1);
    const { body, messages, toolOutputs } = reply.request;
    const task = tasks.find(([prompt]) => messages("user").at(-1)?.includes(prompt));
    if (!task) return reply.play(says(DONE));
    const [, count, step, output] = task;
    const thisTurn = body.input.slice(body.input.findLastIndex(({ role }) => role === "user"));
    const made = thisTurn.filter((item) => "output" in item).length;
    if (made < count) return reply.play(step);
    const wrong = toolOutputs.slice(-count).find((text) => !text.includes(output));
    return reply.play(says(wrong === undefined ? DONE : `A call gave: ${wrong}`));
  };
}
