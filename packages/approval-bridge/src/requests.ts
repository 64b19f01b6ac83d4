// Each of Codex's requests as an `Approval`. Nothing means that it cannot be shown, so it is denied.
import { isDeepStrictEqual } from "node:util";
import type { ToolCall } from "@codex-harness/client";
import { shellScriptOf } from "@codex-harness/client/internal";
import type {
  CommandExecutionRequestApprovalParams,
  FileChangeRequestApprovalParams,
  McpServerElicitationRequestParams,
  PermissionsRequestApprovalParams,
} from "@codex-harness/protocol";
import type { Approval } from "./approval.ts";

export function commandApproval(
  request: CommandExecutionRequestApprovalParams,
): Approval | undefined {
  const {
    kind = "command",
    command,
    networkApprovalContext: network,
    additionalPermissions,
  } = request;
  const common = { ...origin(request), cwd: request.cwd ?? "" };
  const access =
    network || additionalPermissions
      ? { ...additionalPermissions, ...(network && { network }) }
      : undefined;
  if (!command) return access && { kind: "permissions", access, ...common };
  // What typed text does depends on the terminal's state.
  if (kind === "writeStdin") return { kind: "input", command, once: true, ...common };
  return kind === "command"
    ? { kind, command: shellScriptOf(command), access, ...common }
    : undefined;
}

export function patchApproval(
  request: FileChangeRequestApprovalParams,
  openCalls: readonly ToolCall[],
): Approval | undefined {
  const call = openCalls.find(({ id }) => id === request.itemId);
  if (call?.kind !== "patch") return undefined;
  return {
    kind: "patch",
    edits: call.input.edits,
    grantRoot: request.grantRoot ?? undefined,
    ...origin(request),
  };
}

export function permissionsApproval(request: PermissionsRequestApprovalParams): Approval {
  return { kind: "permissions", access: request.permissions, cwd: request.cwd, ...origin(request) };
}

/**
 * The call that an elicitation asks about, if it is Codex's own question. A server can send the same
 * mark, so it must be an empty form that names a call in flight exactly. None of its words are shown.
 */
export function mcpCallOf(
  request: McpServerElicitationRequestParams,
  openCalls: readonly ToolCall[],
): (ToolCall & { kind: "mcp" }) | undefined {
  const meta = (request._meta ?? {}) as Record<string, unknown>;
  if (meta.codex_approval_kind !== "mcp_tool_call" || request.mode !== "form") return undefined;
  if (Object.keys(request.requestedSchema.properties).length > 0) return undefined;
  return openCalls
    .filter((call) => call.kind === "mcp")
    .find(
      ({ server, name, input }) =>
        server === request.serverName &&
        name === meta.tool_name &&
        isDeepStrictEqual(input ?? {}, meta.tool_params ?? {}),
    );
}

function origin({
  itemId,
  reason,
}: {
  itemId: string;
  reason?: string | null | undefined;
}): Pick<Approval, "toolCallId" | "reason"> {
  return { toolCallId: itemId, reason: reason ?? undefined };
}
