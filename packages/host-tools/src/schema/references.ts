import { DEFINITIONS, isRecord, type Path, schemaError } from "./json-schema.ts";

interface Target {
  name: string;
  schema: unknown;
  path: Path;
}

/** Gives whatever a document's references point at a place in `$defs`, wherever it was before. */
export class References {
  /** By reference. It grows as the targets are read, since they have references of their own. */
  readonly targets: Map<string, Target> = new Map();
  readonly #document: unknown;

  constructor(document: unknown) {
    this.#document = document;
  }

  relocate(reference: unknown, from: Path): string {
    if (reference === "#") return reference;
    if (typeof reference !== "string") throw schemaError(from, "has a $ref that is not text");
    const target = this.targets.get(reference) ?? this.#find(reference, from);
    this.targets.set(reference, target);
    return DEFINITIONS + target.name;
  }

  #find(reference: string, from: Path): Target {
    const path = reference.startsWith("#/")
      ? reference.split("/").slice(1).map(unescaped)
      : pathOfNamed(this.#document, reference);
    const schema = path?.reduce<unknown>((parent, key) => Object(parent)[key], this.#document);
    if (!path || !(isRecord(schema) || typeof schema === "boolean"))
      throw schemaError(from, `refers to "${reference}", which it does not contain`);
    const taken = new Set(this.targets.values().map(({ name }) => name));
    let name = (path.at(-1) ?? "root").replace(/\W/g, "_");
    while (taken.has(name)) name += "_";
    return { name, schema, path };
  }
}

function unescaped(segment: string): string {
  return decodeURIComponent(segment).replaceAll("~1", "/").replaceAll("~0", "~");
}

function pathOfNamed(value: unknown, name: string): string[] | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const { $id, id, $anchor } = value as Record<string, unknown>;
  if ([$id, id, typeof $anchor === "string" && `#${$anchor}`].includes(name)) return [];
  for (const [key, child] of Object.entries(value)) {
    const rest = pathOfNamed(child, name);
    if (rest) return [key, ...rest];
  }
  return undefined;
}
