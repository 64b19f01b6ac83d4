import type { ServerRequestMethod, ServerRequests } from "@codex-harness/protocol";
import { abortable } from "../async.ts";
import { messageOf } from "../errors.ts";
import type { ToolCall } from "../turn/events.ts";

export interface HandlerContext {
  /** Aborts when the answer is no longer wanted: Codex withdrew the request, or its turn ended. */
  signal: AbortSignal;
  /** The asking thread's tool calls in flight. A patch's diff is here, and not in its request. */
  openCalls: readonly ToolCall[];
}

type Answer<M extends ServerRequestMethod> = ServerRequests[M]["result"];

export type Handler<M extends ServerRequestMethod> = (
  params: ServerRequests[M]["params"],
  context: HandlerContext,
) => Answer<M> | undefined | Promise<Answer<M> | undefined>;

/** Answers to Codex's requests, by method. One that is missing, throws or returns nothing refuses. */
export type Handlers = { [M in ServerRequestMethod]?: Handler<M> | undefined };

/** How to say no and let the turn go on. Any other request is refused with an error. */
const REFUSALS: { [M in ServerRequestMethod]?: Answer<M> } = {
  "item/commandExecution/requestApproval": { decision: "decline" },
  "item/fileChange/requestApproval": { decision: "decline" },
  "item/permissions/requestApproval": { permissions: {}, scope: "turn" },
  "item/tool/requestUserInput": { answers: {} },
  "mcpServer/elicitation/request": { action: "decline" },
  "item/tool/call": {
    success: false,
    contentItems: [{ type: "inputText", text: "Error: this tool is not available now." }],
  },
};

/** The first of `layers` that handles the method. */
export function handlerFor(
  method: string,
  layers: (Handlers | undefined)[],
): Handler<ServerRequestMethod> | undefined {
  const known = method as ServerRequestMethod;
  return layers.find((layer) => layer?.[known])?.[known] as Handler<ServerRequestMethod>;
}

/** A handler's answer, or the refusal if it gives none. Nothing, for a method that has no refusal. */
export async function answerWith(
  handler: Handler<ServerRequestMethod> | undefined,
  { method, params }: { method: string; params: unknown },
  context: HandlerContext,
  onFailure: (reason: string) => void,
): Promise<unknown> {
  const { signal } = context;
  try {
    const result = await abortable(Promise.resolve(handler?.(params as never, context)), signal);
    if (result && typeof result === "object") return result;
  } catch (error) {
    if (!signal.aborted) onFailure(messageOf(error));
  }
  return refusalOf(method);
}

export function refusalOf(method: string): unknown {
  return Object.hasOwn(REFUSALS, method) ? REFUSALS[method as ServerRequestMethod] : undefined;
}
