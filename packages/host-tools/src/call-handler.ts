import type {
  DynamicToolCallOutputContentItem,
  DynamicToolCallParams,
  DynamicToolCallResponse,
} from "@codex-harness/protocol";
import { ownToolName } from "./names.ts";
import { namespaceOf } from "./namespaces.ts";
import { imageUrlOf, resultForModel, type ToolContent } from "./result.ts";
import type { ScriptImages } from "./script-images.ts";
import type { AnyTool } from "./tool.ts";
import { usableTools } from "./usable-tools.ts";

type CallHandler = (
  call: DynamicToolCallParams,
  context: { signal: AbortSignal },
) => Promise<DynamicToolCallResponse | undefined>;

/** Answers Codex's `item/tool/call`. It resolves with nothing for a tool that is not among `tools`. */
export function toolHandler(tools: readonly AnyTool[], images: ScriptImages): CallHandler {
  return async (call, { signal }) => {
    const { namespace, tool: name, arguments: args, callId, threadId } = call;
    const ownName = ownToolName(name);
    const named = usableTools(tools.filter((each) => each?.name === ownName)).tools;
    const target = named.find((each) => namespaceOf(each) === namespace);
    if (!target) return undefined;
    const { content, isError } = await resultForModel(() =>
      target.call(args, { signal, callId, threadId }),
    );
    const forCaller = await images.divert(call, content, signal);
    return { success: !isError, contentItems: forCaller.map(toWire) };
  };
}

function toWire(part: ToolContent): DynamicToolCallOutputContentItem {
  return part.type === "text"
    ? { type: "inputText", text: part.text }
    : { type: "inputImage", imageUrl: imageUrlOf(part) };
}
