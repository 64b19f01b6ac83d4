// `JSON.stringify` gives `{}` for a Map, a Set or an Error, and throws on a BigInt or a cycle.
import { isUtf8 } from "node:buffer";
import { inspect, types } from "node:util";
import { WrittenNumber } from "./schema/exact-json.ts";

/** Any value as JSON, with nothing of it dropped in silence. */
export function jsonTextOf(value: unknown): string {
  return JSON.stringify(asJson(value, [])) ?? "null";
}

export function bytesAsText(bytes: Uint8Array): string {
  return isUtf8(bytes) && !bytes.includes(0)
    ? new TextDecoder().decode(bytes)
    : `[${bytes.length} bytes of binary data, which cannot be shown]`;
}

function asJson(value: unknown, ancestors: object[]): unknown {
  if (typeof value === "bigint") return new WrittenNumber(String(value));
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "symbol") return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (ancestors.includes(value)) return "[Circular]";
  const inner = (each: unknown): unknown => asJson(each, [...ancestors, value]);
  const fields = (entries: [unknown, unknown][]): object =>
    Object.fromEntries(entries.map(([key, field]) => [key, inner(field)]));

  if (types.isUint8Array(value)) return bytesAsText(value);
  if (types.isAnyArrayBuffer(value)) return bytesAsText(new Uint8Array(value));
  const { toJSON } = value as { toJSON?: unknown };
  const replaced: unknown = typeof toJSON === "function" ? toJSON.call(value) : value;
  if (replaced !== value) return inner(replaced);
  if (types.isBoxedPrimitive(value)) return inner(value.valueOf());
  if (value instanceof Error || types.isNativeError(value)) {
    const { name, message, cause, errors } = value as AggregateError;
    return fields(Object.entries({ name, message, cause, errors }).concat(Object.entries(value)));
  }
  if (types.isMap(value) && value.keys().every((key) => typeof key === "string"))
    return fields([...value]);
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, inner);
  if (types.isPromise(value)) return "[A promise that the tool did not wait for]";
  const entries = Object.entries(value);
  const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(value));
  // An instance with no fields of its own keeps its state behind getters, as a RegExp does.
  if (isPlain || entries.length > 0) return fields(entries);
  return inspect(value, {
    getters: true,
    showHidden: !types.isRegExp(value),
    breakLength: Infinity,
  });
}
