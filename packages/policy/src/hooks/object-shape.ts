// What plain JavaScript can hand us where TypeScript would have asked for an object of known keys.
import leven from "leven";

/**
 * `Object` for a literal or an instance of the caller's own class. A `Promise`, a `Map` or an
 * `Error` has no keys to object to, so a check of keys alone would read it as an empty object.
 */
export function kindOf(value: unknown): string {
  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (tag === "Module") return "Object";
  return tag === "Object" && typeof (value as { then?: unknown }).then === "function"
    ? "Promise"
    : tag;
}

/** Why `value` cannot stand for an object of named fields, or nothing if it can. */
export function whyNotAnObject(value: unknown): string | undefined {
  const kind = kindOf(value);
  if (kind === "Object") return undefined;
  if (kind === "Promise") return "expected an object, received a Promise that was not awaited";
  return `expected an object, received ${value instanceof Error ? String(value) : kind}`;
}

/** The names of the methods and getters that `value` has from its classes. */
export function inheritedNames(value: object): string[] {
  const parent: object | null = Object.getPrototypeOf(value);
  if (!parent || (!Object.getPrototypeOf(parent) && "isPrototypeOf" in parent)) return [];
  const names = Object.getOwnPropertyNames(parent).filter((name) => name !== "constructor");
  return [...names, ...inheritedNames(parent)];
}

/** The known name that `name` is, or differs from only by its style or a slip of the keys. */
export function nameMeant<Name extends string>(
  name: string,
  known: readonly Name[],
): Name | undefined {
  const typed = withoutStyle(name);
  const slips = typed.length < 6 ? 1 : 2;
  return known.find((each) => typed[0] === each[0] && leven(typed, withoutStyle(each)) <= slips);
}

function withoutStyle(name: string): string {
  return name
    .replace(/^on(?=[A-Z_])/, "")
    .replace(/[-_]/g, "")
    .toLowerCase();
}
