import type { ServerResponse } from "node:http";
import { randomUUID } from "node:crypto";
import type { ModelRequest } from "./request.ts";

/** Part of the model's answer to one request. An array plays its steps in one response. */
export type Step = ((reply: Reply) => unknown) | readonly Step[];

export interface TokenCounts {
  input?: number;
  cached?: number;
  output?: number;
  reasoning?: number;
}

/** The model's side of one request: a Responses API event stream, or an HTTP error. */
export class Reply {
  readonly request: ModelRequest;
  tokens: TokenCounts = {};
  readonly #http: ServerResponse;
  readonly #id: string = newId("resp");

  constructor(request: ModelRequest, http: ServerResponse) {
    this.request = request;
    this.#http = http;
  }

  async play(step: Step): Promise<void> {
    if (typeof step === "function") await step(this);
    else for (const part of step) await this.play(part);
  }

  emit(type: string, fields: object): void {
    if (this.#http.writableEnded) return;
    if (!this.#http.headersSent) {
      this.#http.writeHead(200, { "content-type": "text/event-stream" });
      this.emit("response.created", { response: { id: this.#id } });
    }
    this.#http.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  }

  item(item: object): void {
    this.emit("response.output_item.done", { item });
  }

  reject(status: number, error: object): void {
    if (!this.#http.headersSent)
      this.#http.writeHead(status, { "content-type": "application/json" });
    this.#http.end(JSON.stringify({ error }));
  }

  /** Ends the stream without completing the response. */
  cut(): void {
    this.#http.end();
  }

  complete(): void {
    const { input = 100, cached = 0, output = 10, reasoning = 0 } = this.tokens;
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: reasoning },
      total_tokens: input + output,
    };
    this.emit("response.completed", { response: { id: this.#id, usage } });
    this.#http.end();
  }
}

export function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll("-", "")}`;
}
