import type { Secrets } from "@codex-harness/secrets";

/** One JSON-RPC message as it crossed the wire, with known secrets masked. */
export interface WireFrame {
  direction: "sent" | "received";
  /** Milliseconds since the epoch. */
  time: number;
  /** Absent for a response. Reading it, unlike `message`, costs nothing. */
  method: string | undefined;
  message: unknown;
}

// A class, since an object literal with a getter costs more to make than a delta does to parse.
export class LazyFrame implements WireFrame {
  readonly direction: WireFrame["direction"];
  readonly time: number = Date.now();
  readonly method: string | undefined;
  readonly #text: string;
  readonly #secrets: Secrets;
  #masked: unknown;

  constructor(
    direction: WireFrame["direction"],
    method: string | undefined,
    text: string,
    secrets: Secrets,
  ) {
    this.direction = direction;
    this.method = method;
    this.#text = text;
    this.#secrets = secrets;
  }

  get message(): unknown {
    return (this.#masked ??= this.#secrets.parseMasked(this.#text));
  }

  toJSON(): WireFrame {
    const { direction, time, method, message } = this;
    return { direction, time, method, message };
  }
}
