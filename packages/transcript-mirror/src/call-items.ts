// A tool's record as a call and its output, so that the result has no more authority than at first.
import { declaredToolName } from "@codex-harness/client/internal";
import { itemContent } from "@codex-harness/protocol";
import type { Attachment, TranscriptRecord } from "./records.ts";

type RecordedCall = NonNullable<TranscriptRecord["tool"]>;

export interface CallOptions {
  /** The namespace of each of the host's tools, by its name. */
  hostTools?: ReadonlyMap<string, string> | undefined;
  /** Gives the keys and types of the arguments in place of their values. */
  withoutValues?: boolean | undefined;
}

/** For a tool that the model could not call under that name. */
const OTHER_TOOLS = "earlier_tools";

const OUTCOMES: Record<string, string> = {
  declined: "This call was refused approval, and did not run.",
  blocked: "A policy blocked this call, and it did not run.",
  failed: "This call failed.",
  unfinished: "This call had not ended when its turn did. It may have taken effect.",
};

export function callItems(
  call: RecordedCall,
  result: string,
  images: readonly Attachment[],
  options: CallOptions,
): object[] {
  const { namespace, name, input } = asTheModelCalls(call, options.hostTools);
  const call_id = call.callId.slice(0, 64);
  const lines = [
    options.withoutValues && "[The values of this call's arguments are left out.]",
    OUTCOMES[call.status] && `[${OUTCOMES[call.status]}]`,
    call.exitCode !== undefined && `[Exit code ${call.exitCode}]`,
    result,
  ];
  const text = lines.filter(Boolean).join("\n");
  const output = images.length > 0 ? itemContent("user", [text], images) : text;
  return [
    {
      type: "function_call",
      call_id,
      namespace,
      name,
      arguments: JSON.stringify(options.withoutValues ? shapeOf(input ?? {}) : (input ?? {})),
    },
    { type: "function_call_output", call_id, output },
  ];
}

// OpenAI refuses a call with no namespace whose name is declared inside one, and `exec` is the name
// of code mode's own tool. So only Codex's shell goes without, and under its real name.
function asTheModelCalls(
  { name, input, kind, server }: RecordedCall,
  hostTools: CallOptions["hostTools"] = new Map(),
): { namespace?: string; name: string; input: unknown } {
  const hostNamespace = (kind ?? "host") === "host" && hostTools.get(name);
  if (hostNamespace)
    return { namespace: hostNamespace, name: declaredToolName(name, [...hostTools.keys()]), input };
  const plainName = name.replace(/[^\w-]/g, "_").slice(0, 64);
  if (server) return { namespace: `mcp__${server.replace(/\W/g, "_")}`, name: plainName, input };
  const { command, cwd } = (input ?? {}) as { command?: unknown; cwd?: unknown };
  const isShell = name === "exec" && (kind ?? "command") === "command" && command !== undefined;
  return isShell && !hostTools.has("exec_command")
    ? { name: "exec_command", input: { cmd: command, workdir: cwd } }
    : { namespace: OTHER_TOOLS, name: plainName, input };
}

/** The keys and types of a value, and none of its content. */
function shapeOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice(0, 1).map(shapeOf);
  if (value === null || typeof value !== "object") return `<${typeof value}>`;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, shapeOf(field)]));
}
