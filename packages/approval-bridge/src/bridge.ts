import type { Handlers, ToolCall } from "@codex-harness/client";
import { abortable } from "@codex-harness/client/internal";
import type { Approval, Person } from "./approval.ts";
import { Memory, type MemoryOptions } from "./memory.ts";
import { commandApproval, mcpCallOf, patchApproval, permissionsApproval } from "./requests.ts";

/** Thread config without which the model can put questions to `ask` only in plan mode. */
export const QUESTIONS_CONFIG: Readonly<Record<string, unknown>> = {
  "features.default_mode_request_user_input": true,
  // Or each thread opens with a warning about a feature that the user never chose.
  suppress_unstable_features_warning: true,
};

export interface Approver extends Person {
  /** An `allow-always` holds only within an equal scope. Name the provider and the session in it. */
  scope: string;
}

export interface ApprovalBridge {
  /** Handlers for a turn, a thread or a connection, which put each of Codex's requests to `approver`. */
  handlers(approver: Approver): Handlers;
  /** Puts an approval of your own. Only a clear yes, before `signal` aborts, is true; a throw is passed on. */
  decide(approver: Approver, approval: Approval, signal: AbortSignal): Promise<boolean>;
}

export function createApprovalBridge(options: MemoryOptions = {}): ApprovalBridge {
  // Ours, because Codex's own `acceptForSession` has no bound, and covers whole files for a patch.
  const memory = new Memory(options);
  /** Codex asks once about an MCP call, so a second question is the server's. */
  const asked = new WeakSet<ToolCall>();

  async function decide(
    approver: Approver,
    approval: Approval | undefined,
    signal: AbortSignal,
  ): Promise<boolean> {
    if (!approval || signal.aborted) return false;
    if (memory.has(approver.scope, approval)) return true;
    const decision = await abortable(Promise.resolve(approver.approve?.(approval, signal)), signal);
    if (decision === "allow-always" && !approval.once) memory.add(approver.scope, approval);
    return decision === "allow-once" || decision === "allow-always";
  }

  // Returning nothing makes the client send the refusal that lets the turn go on.
  const handlers = (approver: Approver): Handlers => ({
    "item/commandExecution/requestApproval": async (request, { signal }) =>
      (await decide(approver, commandApproval(request), signal))
        ? { decision: "accept" }
        : undefined,
    "item/fileChange/requestApproval": async (request, { signal, openCalls }) =>
      (await decide(approver, patchApproval(request, openCalls), signal))
        ? { decision: "accept" }
        : undefined,
    "item/permissions/requestApproval": async (request, { signal }) =>
      (await decide(approver, permissionsApproval(request), signal))
        ? { permissions: request.permissions, scope: "turn" }
        : undefined,
    "mcpServer/elicitation/request": async (request, { signal, openCalls }) => {
      const call = mcpCallOf(
        request,
        openCalls.filter((each) => !asked.has(each)),
      );
      if (!call) return undefined;
      asked.add(call);
      const approval: Approval = {
        kind: "mcp",
        server: call.server,
        tool: call.name,
        input: call.input,
        toolCallId: call.id,
      };
      return (await decide(approver, approval, signal))
        ? { action: "accept", content: {} }
        : undefined;
    },
    "item/tool/requestUserInput": async (request, { signal }) => {
      const questions = request.questions.map(
        ({ options: choices, isOther = false, isSecret = false, ...question }) => ({
          ...question,
          options: choices ?? [],
          isOther,
          isSecret,
        }),
      );
      const given = await approver.ask?.(questions, signal);
      return {
        answers: Object.fromEntries(
          questions.flatMap(({ id }) => (given?.[id] ? [[id, { answers: given[id] }]] : [])),
        ),
      };
    },
  });
  return { handlers, decide };
}
