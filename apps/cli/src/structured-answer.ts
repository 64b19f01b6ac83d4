/// <reference lib="es2026.json" />

/** Parses an answer so that printing it gives each number as the model wrote it, however long. */
export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_, value: unknown, { source }) =>
    typeof value === "number" && source ? JSON.rawJSON(source) : value,
  );
}
