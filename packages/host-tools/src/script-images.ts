// Code mode gives a script a tool's result as one string, so an image in it would reach the model as
// base64 text. Such images go into the conversation directly, where they follow the script's output.
import { randomUUID } from "node:crypto";
import type { DynamicToolCallParams, ThreadInjectItemsParams } from "@codex-harness/protocol";
import { imageUrlOf, type ToolContent } from "./result.ts";

/** The one request to Codex that is needed here. */
type Request = (
  method: "thread/inject_items",
  params: ThreadInjectItemsParams,
  options: { signal: AbortSignal },
) => Promise<unknown>;

/** How Codex starts the id of a call that a script made. */
const FROM_SCRIPT = "exec-";
const IN_PLACE_OF_IMAGE = "[An image, which you are shown after this script's output.]";
const BESIDE_IMAGES = "These images are from the script's call above. The tool did not run again.";

export class ScriptImages {
  readonly #request: Request;
  readonly #resultsAreChecked: boolean;
  /** By call, until its end is reported. Codex's own item of the call lacks them. */
  readonly #shown: Map<string, string[]> = new Map();

  /** `config` is the thread's. A hook on results may withhold one, so its images must not go round it. */
  constructor(request: Request, config: Record<string, unknown> = {}) {
    this.#resultsAreChecked = Boolean(
      Object(config.hooks).PostToolUse ?? config["hooks.PostToolUse"],
    );
    this.#request = request;
  }

  /** Shows the model the images of a script's call, and resolves with what the script is to get. */
  async divert(
    call: DynamicToolCallParams,
    content: ToolContent[],
    signal: AbortSignal,
  ): Promise<ToolContent[]> {
    if (!call.callId.startsWith(FROM_SCRIPT) || this.#resultsAreChecked || signal.aborted)
      return content;
    const urls = content.flatMap((part) => (part.type === "image" ? imageUrlOf(part) : []));
    if (urls.length === 0) return content;
    const items = callItems(call, urls);
    try {
      await this.#request("thread/inject_items", { threadId: call.threadId, items }, { signal });
    } catch {
      // The script can still pass the data URL to Codex's own `image()`.
      return content;
    }
    this.#shown.set(call.callId, urls);
    return content.map((part) =>
      part.type === "image" ? { type: "text", text: IN_PLACE_OF_IMAGE } : part,
    );
  }

  /** Gives the end of such a call its images again. */
  restore<Event extends { type: string; phase?: unknown; id?: string }>(event: Event): Event {
    if (event.type !== "tool" || event.phase !== "end" || !event.id) return event;
    const urls = this.#shown.get(event.id);
    if (!urls) return event;
    this.#shown.delete(event.id);
    return { ...event, images: urls.length, media: urls.map((url) => ({ type: "image", url })) };
  }

  /** Drops those whose end was never reported, as of a sub-agent that outlived its turn. */
  forget(): void {
    this.#shown.clear();
  }
}

/** As a call's output and not as a message, an image has no more authority than the tool. */
function callItems(
  { namespace, tool, arguments: args }: DynamicToolCallParams,
  urls: string[],
): object[] {
  const call_id = `images-${randomUUID()}`;
  const images = urls.map((url) => ({ type: "input_image", image_url: url }));
  const output = [{ type: "input_text", text: BESIDE_IMAGES }, ...images];
  return [
    {
      type: "function_call",
      call_id,
      namespace,
      name: tool,
      arguments: JSON.stringify(args ?? {}),
    },
    { type: "function_call_output", call_id, output },
  ];
}
