import {
  type Approval,
  type Decision,
  describeApproval,
  type Person,
} from "@codex-harness/approval-bridge";
import { runAgentHarnessGatewayQuestion } from "openclaw/plugin-sdk/agent-harness-runtime";
import type { Attempt } from "./sdk.ts";

/** The longest that the gateway keeps a prompt open. */
const WAIT_MS = 10 * 60_000;
/** Our own call to the gateway must outlast that. */
const TIMEOUTS = { timeoutMs: WAIT_MS, transportTimeoutMs: WAIT_MS + 10_000 };
/** The gateway cuts a prompt's description, which every channel shows, and its detail. */
const [DESCRIPTION_LENGTH, DETAIL_LENGTH] = [512, 16_384];

const TOOL_NAMES: Record<Approval["kind"], string> = {
  command: "exec",
  input: "process",
  patch: "apply_patch",
  permissions: "request_permissions",
  mcp: "mcp",
  policy: "codex",
};

/** The gateway's approvers, and the chat that the turn came from. */
export function personOf(attempt: Attempt): Person {
  const { sessionKey, agentId, runId } = attempt;
  return {
    approve: (approval, signal) => approve(attempt, approval, signal),
    async ask(questions, signal) {
      if (!sessionKey) return undefined;
      const origin = { sessionKey, runId, delivery: attempt, ...(agentId && { agentId }) };
      const outcome = await runAgentHarnessGatewayQuestion({
        ...origin,
        questions,
        timeoutMs: WAIT_MS,
        signal,
      });
      return outcome.status === "answered" ? outcome.answers.answers : undefined;
    },
  };
}

async function approve(
  { hostCapabilities }: Attempt,
  approval: Approval,
  signal: AbortSignal,
): Promise<Decision> {
  const { title, body } = describeApproval(approval);
  if (body.length > DETAIL_LENGTH) {
    throw new Error(
      `Its ${body.length} characters are more than the gateway can show an approver (${DETAIL_LENGTH}).`,
    );
  }
  const cut = `CUT SHORT: read all ${body.length} characters in the Control UI first.\n`;
  const asked = await hostCapabilities.requestApproval({
    title,
    description:
      body.length > DESCRIPTION_LENGTH ? (cut + body).slice(0, DESCRIPTION_LENGTH) : body,
    detail: body,
    severity: "warning",
    toolName: "toolName" in approval ? approval.toolName : TOOL_NAMES[approval.kind],
    ...(approval.toolCallId && { toolCallId: approval.toolCallId }),
    allowedDecisions: approval.once
      ? ["allow-once", "deny"]
      : ["allow-once", "allow-always", "deny"],
    signal,
    ...TIMEOUTS,
  });
  const { id, decision } = asked ?? {};
  // `null` at once means that no approver is connected.
  if (!id || decision !== undefined) return decision ?? "deny";
  return (
    (await hostCapabilities.waitForApproval({ approvalId: id, signal, ...TIMEOUTS }))?.decision ??
    "deny"
  );
}
