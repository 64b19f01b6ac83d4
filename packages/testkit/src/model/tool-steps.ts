import { newId, type Step } from "./reply.ts";
import type { ModelRequest } from "./request.ts";

/** Calls a tool directly, whatever the tool style: the way to reach a direct-only tool. */
export function callsDirectly(name: string, args: unknown = {}, namespace?: string): Step {
  return (reply) =>
    reply.item({
      type: "function_call",
      call_id: newId("call"),
      name,
      namespace,
      arguments: JSON.stringify(args),
    });
}

/** Runs JavaScript in code mode. */
export function executes(code: string): Step {
  return callsFreeform("exec", code);
}

/** Calls a tool the way that the model in use would: directly, from code, or as its prompt says to. */
export function calls(name: string, args: unknown = {}, namespace?: string): Step {
  const path = namespace ? `${namespace}__${name}` : name;
  const usual = byStyle(callsDirectly(name, args, namespace), callsFromCode(path, args));
  return (reply) => reply.play((namespace && callsAsAnnounced(reply.request, name, args)) || usual);
}

/** The harness announces a tool that came after a thread's start, and names another to call it through. */
function callsAsAnnounced(request: ModelRequest, name: string, args: unknown): Step | undefined {
  const section = request.messages("developer").findLast((text) => text.includes("<tool_changes>"));
  const [, dispatcher, namespace] =
    /through the tool (\w+) in the namespace (\w+)/.exec(section ?? "") ?? [];
  if (!dispatcher || !section?.includes(`{"name":${JSON.stringify(name)},`)) return undefined;
  const call = namespace?.startsWith("mcp__") ? calls : callsDirectly;
  return call(dispatcher, { tool: name, arguments: args }, namespace);
}

export function callsMcp(server: string, tool: string, args: unknown = {}): Step {
  return calls(tool, args, `mcp__${server}`);
}

export interface RunOptions {
  /** Asks to leave the sandbox, for this reason. Codex then seeks an approval. */
  escalate?: string;
  /** How long Codex waits for the command before it returns to the model. */
  yieldMs?: number;
}

/** Runs a shell command. The shell reads no profile, so the machine's own does not affect a test. */
export function runs(command: string, { escalate, yieldMs }: RunOptions = {}): Step {
  const args = {
    cmd: command,
    login: false,
    yield_time_ms: yieldMs,
    ...(escalate && { sandbox_permissions: "require_escalated", justification: escalate }),
  };
  // The script words the result as Codex does in the plain style, so one test can read both.
  const script = `const { exit_code, session_id, output } = await tools.exec_command(${JSON.stringify(args)});
const state = session_id ? "running with session ID " + session_id : "exited with code " + exit_code;
text("Process " + state + "\\nOutput:\\n" + output)`;
  return byStyle(callsDirectly("exec_command", args), executes(script));
}

/** Applies a patch, given without its `*** Begin Patch` and `*** End Patch` lines. */
export function patches(body: string): Step {
  const patch = `*** Begin Patch\n${body}\n*** End Patch`;
  return byStyle(callsFreeform("apply_patch", patch), callsFromCode("apply_patch", patch));
}

/** Needs `tools.update_plan.enabled = true` in Codex's config. */
export function plans(steps: Record<string, "pending" | "in_progress" | "completed">): Step {
  const plan = Object.entries(steps).map(([step, status]) => ({ step, status }));
  return calls("update_plan", { plan });
}

/** Looks for deferred tools. What was found is in the next request. */
export function searchesTools(query: string): Step {
  const found = `ALL_TOOLS.filter((tool) => JSON.stringify(tool).includes(${JSON.stringify(query)}))`;
  return byStyle(
    (reply) =>
      reply.item({
        type: "tool_search_call",
        call_id: newId("call"),
        execution: "client",
        arguments: { query },
      }),
    executes(`text(${found})`),
  );
}

/** Starts a sub-agent, which then plays the `subAgent` script. */
export function spawns(message: string): Step {
  return (reply) =>
    reply.play(
      byStyle(
        callsDirectly("spawn_agent", { message }, "multi_agent_v1"),
        callsDirectly("spawn_agent", { task_name: newId("task"), message }, "collaboration"),
      ),
    );
}

/** Asks the user to choose. Needs `features.default_mode_request_user_input = true` in Codex's config. */
export function asks(question: string, labels: string[]): Step {
  const options = labels.map((label) => ({ label, description: `Choose ${label}` }));
  return callsDirectly("request_user_input", {
    questions: [{ id: "choice", header: "Choice", question, options }],
  });
}

/** Generates an image. Codex offers the tool only under a ChatGPT login. */
export function draws(prompt: string): Step {
  return calls("imagegen", { prompt }, "image_gen");
}

function byStyle(plain: Step, code: Step): Step {
  return (reply) => reply.play(reply.request.toolStyle === "code" ? code : plain);
}

function callsFreeform(name: string, input: string): Step {
  return (reply) => reply.item({ type: "custom_tool_call", call_id: newId("call"), name, input });
}

function callsFromCode(path: string, args: unknown): Step {
  return executes(`text(await tools.${path.replaceAll("-", "_")}(${JSON.stringify(args)}))`);
}
