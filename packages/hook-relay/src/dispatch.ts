// From Codex's payload to a hook, and from its verdict to the reply. Codex runs the tool when a
// reply is not an object, so replies are only ever built here.
import { messageOf } from "@codex-harness/client";
import { abortable, ownToolNameInHook } from "@codex-harness/client/internal";
import { MAX_REVISIONS } from "./budgets.ts";
import { holdOutput, withoutHold } from "./held-output.ts";
import type { HookContext, RelayHooks, ToolUse } from "./hooks.ts";
import { shellPatchOf } from "./shell-patch.ts";

type Payload = Record<string, unknown>;

/** Takes a hook's payload and resolves with the reply. */
export type Receiver = (payload: Payload, threadId: string, signal: AbortSignal) => Promise<object>;

const NO_OPINION = {};
const SHELL = "Bash";
/** How Codex starts a result of which it shows the hook only the two ends. */
const TRUNCATED = /^Warning: truncated output/;

export function createReceiver(hooks: RelayHooks): Receiver {
  let revised = { turnId: "", count: 0 };

  async function stop(payload: Payload, context: HookContext): Promise<object> {
    const turnId = String(payload.turn_id);
    if (revised.turnId !== turnId) revised = { turnId, count: 0 };
    const text =
      typeof payload.last_assistant_message === "string" ? payload.last_assistant_message : "";
    const verdict = await verdictOf(
      () => hooks.stop?.({ text, turnId, revisions: revised.count }, context),
      context,
    );
    if (!verdict || !isText(verdict.revise) || revised.count >= MAX_REVISIONS) return NO_OPINION;
    revised.count++;
    return { decision: "block", reason: verdict.revise };
  }

  return async (payload, threadId, signal) => {
    const context = { signal };
    const use = toolUseOf(payload, threadId);
    switch (payload.hook_event_name) {
      case "PreToolUse":
        return preToolUse(hooks, { ...use, callId: String(payload.tool_use_id) }, context);
      case "PostToolUse":
        return postToolUse(
          hooks,
          { ...use, callId: String(payload.tool_use_id), text: textOf(payload.tool_response) },
          context,
        );
      case "PermissionRequest":
        return permissionRequest(hooks, use, context);
      case "Stop":
        return stop(payload, context);
      case "SessionStart":
        return payload.source === "compact" ? afterCompaction(hooks, context) : NO_OPINION;
      default:
        throw new Error("Not a hook that we installed.");
    }
  };
}

async function preToolUse(
  hooks: RelayHooks,
  use: ToolUse & { callId: string },
  context: HookContext,
): Promise<object> {
  const reply = (fields: object): object => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", ...fields },
  });
  const verdict = await verdictOf(() => hooks.preToolUse?.(use, context), context);
  const input = verdict ? verdict.input : use.input;
  const needsCommand = use.toolName === SHELL || use.toolName === "apply_patch";
  if (
    verdict?.deny !== undefined ||
    !isRecord(input) ||
    (needsCommand && typeof input.command !== "string")
  ) {
    return reply({ permissionDecision: "deny", permissionDecisionReason: reasonOf(verdict) });
  }
  // Wrapped, a patch would run as a program, and the hooks would not see it as a patch.
  const held = hooks.postToolUse && use.toolName === SHELL && !shellPatchOf(String(input.command));
  if (!verdict && !held) return NO_OPINION;
  return reply({
    permissionDecision: "allow",
    updatedInput: held ? { command: holdOutput(String(input.command)) } : input,
    // The model's history keeps the old arguments. The new ones may hold what it must not see.
    ...(verdict && {
      additionalContext: "A policy changed the arguments of that tool call before it ran.",
    }),
  });
}

async function postToolUse(
  hooks: RelayHooks,
  use: ToolUse & { callId: string; text: string },
  context: HookContext,
): Promise<object> {
  const verdict = await verdictOf(() => hooks.postToolUse?.(use, context), context);
  // Code mode would get the whole result, with the middle that the hook never saw.
  if (!verdict && !TRUNCATED.test(use.text)) return NO_OPINION;
  const text = verdict ? verdict.replace : use.text;
  if (typeof text !== "string")
    return {
      decision: "block",
      reason: "The result was withheld, because the policy that checks it failed.",
    };
  // `continue: false` replaces a result too, but in code mode it lets the original through.
  return { decision: "block", reason: text.trim() ? text : "(no output)" };
}

async function permissionRequest(
  hooks: RelayHooks,
  use: ToolUse,
  context: HookContext,
): Promise<object> {
  const verdict = await verdictOf(() => hooks.permissionRequest?.(use, context), context);
  if (!verdict) return NO_OPINION;
  const allowed = verdict.allow === true && verdict.deny === undefined;
  const decision = allowed
    ? { behavior: "allow" }
    : { behavior: "deny", message: reasonOf(verdict) };
  return { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } };
}

async function afterCompaction(hooks: RelayHooks, context: HookContext): Promise<object> {
  const additionalContext = (await verdictOf(() => hooks.afterCompaction?.({}, context), context))
    ?.context;
  return isText(additionalContext)
    ? { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } }
    : NO_OPINION;
}

/** Nothing for no opinion. A throw or a wrong value gives an object that no caller takes for a yes. */
async function verdictOf(
  hook: () => unknown,
  { signal }: HookContext,
): Promise<Payload | undefined> {
  try {
    const verdict = (await abortable(Promise.resolve(hook()), signal)) ?? undefined;
    return verdict === undefined || isRecord(verdict) ? verdict : {};
  } catch (error) {
    return { deny: `The policy failed: ${messageOf(error)}` };
  }
}

function reasonOf(verdict: Payload | undefined): string {
  return isText(verdict?.deny) ? verdict.deny : "The policy gave no valid answer.";
}

function toolUseOf(payload: Payload, threadId: string): ToolUse {
  const toolName = ownToolNameInHook(String(payload.tool_name));
  const input = isRecord(payload.tool_input) ? payload.tool_input : {};
  // A first sight of a command is of the model's own text, which must stay whole.
  const wrapped = toolName === SHELL && payload.hook_event_name !== "PreToolUse";
  return {
    toolName,
    input: wrapped ? { ...input, command: withoutHold(String(input.command)) } : input,
    cwd: String(payload.cwd),
    threadId,
  };
}

/** All of a result that the model could read as text. */
function textOf(response: unknown): string {
  if (typeof response === "string") return response;
  if (Array.isArray(response)) return response.map(textOf).filter(Boolean).join("\n");
  if (!isRecord(response)) return JSON.stringify(response) ?? "";
  if (typeof response.type === "string" && /(image|audio)$/.test(response.type)) return "";
  if (typeof response.type === "string" && typeof response.text === "string") return response.text;
  if (!Array.isArray(response.content)) return JSON.stringify(response);
  return textOf([
    ...response.content,
    response.structuredContent ? JSON.stringify(response.structuredContent) : "",
  ]);
}

function isRecord(value: unknown): value is Payload {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
