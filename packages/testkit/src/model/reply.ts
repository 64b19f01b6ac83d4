import { randomUUID } from "node:crypto";
import type { InputItem, ModelRequest } from "./request.ts";

/** Part of the model's answer to one request. An array plays its steps in one response. */
export type Step = ((reply: Reply) => unknown) | readonly Step[];

export interface TokenCounts {
  input?: number;
  cached?: number;
  cacheWrite?: number;
  output?: number;
  reasoning?: number;
}

export type Headers = Record<string, string>;

/** How one response travels: as server-sent events, or over a WebSocket. */
export interface ResponseStream {
  send(event: { type: string }): void;
  refuse(status: number, body: object, headers: Headers): void;
  /** Follows the last event of a response that ended properly. */
  end(): void;
  /** Breaks the response off. */
  cut(): void;
}

/** The model's side of one request: a stream of Responses API events, or an HTTP error. */
export class Reply {
  readonly request: ModelRequest;
  readonly id: string = newId("resp");
  /** The items sent so far. */
  readonly output: InputItem[] = [];
  tokens: TokenCounts = {};
  readonly #stream: ResponseStream;
  #phase: "silent" | "streaming" | "over" = "silent";

  constructor(request: ModelRequest, stream: ResponseStream) {
    this.request = request;
    this.#stream = stream;
  }

  async play(step: Step): Promise<void> {
    if (typeof step === "function") await step(this);
    else for (const part of step) await this.play(part);
  }

  emit(type: string, fields: object): void {
    if (this.#phase === "over") return;
    if (this.#phase === "silent") {
      this.#phase = "streaming";
      this.emit("response.created", { response: { id: this.id } });
    }
    this.#stream.send({ type, ...fields });
  }

  item(item: object): void {
    if (this.#phase !== "over") this.output.push(item as InputItem);
    this.emit("response.output_item.done", { item });
  }

  reject(status: number, error: object, headers: Headers = {}): void {
    this.refuse(status, { error }, headers);
  }

  /** Answers with an HTTP error whose whole body is `body`. */
  refuse(status: number, body: object, headers: Headers = {}): void {
    this.#finish(() => this.#stream.refuse(status, body, headers));
  }

  /** Ends the stream without completing the response. */
  cut(): void {
    this.#finish(() => this.#stream.cut());
  }

  /** Ends the response with this event, such as `response.failed`. */
  endWith(type: string, response: object): void {
    this.emit(type, { response: { id: this.id, ...response } });
    this.#finish(() => this.#stream.end());
  }

  complete(): void {
    const { input = 100, cached = 0, cacheWrite = 0, output = 10, reasoning = 0 } = this.tokens;
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cached, cache_write_tokens: cacheWrite },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: reasoning },
      total_tokens: input + output,
    };
    this.endWith("response.completed", { usage });
  }

  #finish(end: () => void): void {
    if (this.#phase !== "over") end();
    this.#phase = "over";
  }
}

export function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll("-", "")}`;
}
