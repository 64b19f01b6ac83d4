import type { ServerNotification } from "@codex-harness/protocol";
import type { ToolCall } from "../turn/events.ts";
import { toolCallOf } from "../turn/tool-items.ts";

/** The tool calls in flight on each thread. An approval request leaves out what they already said. */
export class OpenCalls {
  readonly #byThread: Map<string, Map<string, ToolCall>> = new Map();

  of(threadId: string): ToolCall[] {
    return [...(this.#byThread.get(threadId)?.values() ?? [])];
  }

  track({
    method,
    params,
  }: Extract<ServerNotification, { method: "item/started" | "item/completed" }>): void {
    const calls = this.#byThread.get(params.threadId);
    const call = method === "item/started" && toolCallOf(params.item);
    if (call) this.#byThread.set(params.threadId, (calls ?? new Map()).set(call.id, call));
    else calls?.delete(params.item.id);
  }

  clear(threadId: string): void {
    this.#byThread.delete(threadId);
  }
}
