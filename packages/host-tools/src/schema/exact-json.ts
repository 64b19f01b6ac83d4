// `JSON.parse` rounds a 64-bit integer, and an answer that is written out again must not change.

const { rawJSON } = JSON as unknown as { rawJSON: (text: string) => unknown };

/** A number that `JSON.stringify` gives back as it was written. */
export class WrittenNumber {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  toJSON(): unknown {
    return rawJSON(this.source);
  }
}

export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_, value: unknown, { source = "" }: { source?: string } = {}) =>
    typeof value === "number" && source && source !== String(value)
      ? new WrittenNumber(source)
      : value,
  );
}
