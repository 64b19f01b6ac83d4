// Applies the harness's settings to a turn's tools and to its output schema.
import type { TurnResult } from "@codex-harness/client";
import {
  outputSchemaOf,
  parseOutput,
  type ThreadTools,
  ToolOffer,
} from "@codex-harness/host-tools";
import { adaptZodSchema } from "@codex-harness/host-tools/zod";
import type { Host, TurnRequest } from "./host.ts";
import { heartbeatTool } from "./prompt/heartbeat.ts";
import type { Settings } from "./settings/resolve.ts";

/** `thread` is the one that the session is bound to. A session keeps its namespace until it is reset. */
export function offerTools(
  { settings, toolNamespace }: { settings: Settings; toolNamespace: string | undefined },
  { trigger }: Pick<TurnRequest, "trigger">,
  { tools = [], heartbeat }: Host,
  thread: ThreadTools | undefined,
): ToolOffer {
  const own = heartbeat?.respond ? [heartbeatTool(heartbeat, trigger === "heartbeat")] : [];
  return new ToolOffer([...tools, ...own], {
    namespace: toolNamespace,
    thread,
    exclude: settings.codexDynamicToolsExclude,
    searchable: settings.codexDynamicToolsLoading === "searchable",
    adaptSchema: adaptZodSchema,
  });
}

export function answerSchemaOf(request: TurnRequest): object | undefined {
  const schema = outputSchemaOf(request);
  return schema && adaptZodSchema(schema);
}

/** Gives a completed turn its `output`, or fails it if the answer does not fit. */
export async function checkAnswer(result: TurnResult, schema?: object): Promise<TurnResult> {
  if (!schema || result.status !== "completed") return result;
  return { ...result, ...(await parseOutput(schema, result.text)) } as TurnResult;
}
