import { payloadReader, readEvents, type TraceEvent } from "./trace-bundle.ts";

export interface RequestBody {
  input: object[];
  [field: string]: unknown;
}

/** What the provider holds of a thread after a request, and after its response once that has an id. */
interface Context {
  items: object[];
  responseId?: string | undefined;
}

type ReadPayload = ReturnType<typeof payloadReader>;

const WANTED = /"type":"(inference_(started|completed)|compaction_request_started)"/;

/**
 * The model requests in one of Codex's traces, each read once. Over a WebSocket, Codex names the
 * previous response and sends only what is new, so the rest is put back in front of it.
 */
export class TracedRequests {
  readonly #folder: string;
  /** By thread, since sub-agents share the trace. Only a thread's last response can be continued. */
  readonly #contexts: Map<string | null, Context> = new Map();
  #position: number = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The requests since the last call. Those that continue one another share their items. */
  *readNew(): Generator<{ time: number; body: RequestBody }> {
    const read = payloadReader(this.#folder);
    for (const [event, end] of readEvents(this.#folder, this.#position, WANTED)) {
      // An event that cannot be read fails this call alone.
      this.#position = end;
      if (!event) continue;
      const body = this.#requestOf(event, read);
      if (body) yield { time: event.wall_time_unix_ms, body };
      else this.#addResponse(event, read);
    }
  }

  #requestOf({ thread_id: thread, payload }: TraceEvent, read: ReadPayload): RequestBody | void {
    if (!payload.request_payload) return;
    const context = this.#contexts.get(thread);
    this.#contexts.delete(thread);
    const {
      type: _,
      previous_response_id: previous,
      ...body
    } = read<RequestBody>(payload.request_payload);
    // A warm-up is not traced. The request that follows it has the input of both.
    if (payload.warmup_context_payload)
      body.input = read<RequestBody>(payload.warmup_context_payload).input;
    else if (previous && previous === context?.responseId)
      body.input = [...context.items, ...body.input];
    // The id stays as the sign that the start of this input is missing.
    else if (previous) return { ...body, previous_response_id: previous };
    this.#contexts.set(thread, { items: body.input });
    return body;
  }

  #addResponse({ thread_id: thread, payload }: TraceEvent, read: ReadPayload): void {
    const context = this.#contexts.get(thread);
    if (!context || !payload.response_payload) return;
    const { output_items: output } = read<{ output_items: object[] }>(payload.response_payload);
    this.#contexts.set(thread, {
      items: [...context.items, ...output],
      responseId: payload.response_id,
    });
  }
}
