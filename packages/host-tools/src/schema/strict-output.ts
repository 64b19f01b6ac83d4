// Codex always sends an output schema in OpenAI's strict mode, which takes only part of JSON Schema.
// So the schema is rewritten into that part, and the answer is turned back.
import { CodexError, messageOf } from "@codex-harness/protocol";
import { parseExactly } from "./exact-json.ts";
import { hasShape } from "./has-shape.ts";
import {
  acceptsNothing,
  DEFINITIONS,
  inlined,
  type JsonSchema,
  type Path,
  requireShallow,
  schemaError,
  targetOf,
  typesOf,
  withNote,
} from "./json-schema.ts";
import { normalizeSchema } from "./normalize.ts";
import {
  closedObject,
  isObject,
  type Rewrite,
  type Rewriter,
  strictObject,
  strictTuple,
} from "./strict-object.ts";

export interface StrictOutput {
  schema: JsonSchema;
  /** The answer as JSON in the shape of the original schema. One that needs no change is kept as written. */
  restore(answer: string): string;
}

const ENFORCED =
  /^(title|description|enum|const|pattern|format|multipleOf|(min|max)(imum|Items|Length)|exclusiveM(in|ax)imum)$/;
/** The model is told of these in the description. */
const UNENFORCED =
  /^(default|pattern|format|uniqueItems|contains|not|if|then|else|propertyNames|dependentRequired|(min|max)Properties)$/;
const FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;
/** Lookarounds, flags and backreferences. */
const UNENFORCED_SYNTAX = /\(\?(<?[=!]|[ims])|\\[1-9]/;
const STRUCTURE = ["properties", "required", "items", "prefixItems", "anyOf", "oneOf"];

/** Throws `invalid`, with the path, for a schema that no answer could fit. */
export function strictOutput(written: object): StrictOutput {
  try {
    const root = new StrictRewriter(normalizeSchema(written)).rewriteRoot();
    return { schema: root.schema, restore: (answer) => restoreText(root, answer) };
  } catch (cause) {
    throw new CodexError("invalid", `The output schema cannot be used. ${messageOf(cause)}`, {
      cause,
    });
  }
}

function restoreText(root: Rewrite, answer: string): string {
  try {
    const value = parseExactly(answer);
    const restored = JSON.stringify(root.restore(value));
    return restored === JSON.stringify(value) ? answer : restored;
  } catch {
    // Whoever checks the answer reports that it is not JSON.
    return answer;
  }
}

class StrictRewriter implements Rewriter {
  readonly #root: JsonSchema;
  readonly #definitions: Record<string, JsonSchema> = {};
  /** By reference. A definition that refers to itself finds its entry here before it is complete. */
  readonly #targets: Map<string, { name: string; rewrite?: Rewrite }> = new Map();

  constructor(root: JsonSchema) {
    this.#root = root;
  }

  rewriteRoot(): Rewrite {
    const whole = this.rewrite(inlined(this.#root, this.#root, []), []);
    const root = whole.schema.type === "object" ? whole : inObject(whole);
    if (this.#targets.size === 0) return root;
    return { ...root, schema: { ...root.schema, $defs: this.#definitions } };
  }

  hasShape(schema: JsonSchema, value: unknown): boolean {
    return hasShape(schema, value, { $defs: this.#definitions });
  }

  rewrite(given: JsonSchema, path: Path): Rewrite {
    requireShallow(path);
    const reference = soleReference(given);
    if (reference) return this.#reference(reference, given.description);
    const schema = inlined(given, this.#root, path);
    if (acceptsNothing(schema) || schema.enum?.length === 0)
      throw schemaError(path, "accepts no value");
    if (schema.anyOf ?? schema.oneOf) return this.#alternatives(schema, path);
    const types = typesOf(schema);
    const isContainer = types.includes("object") || types.includes("array");
    if (types.length === 0 || (isContainer && (schema.enum ?? "const" in schema)))
      return asJsonText(schema);
    if (!isContainer)
      return { schema: annotated({ type: schema.type ?? types[0] ?? [] }, schema), restore: same };
    if (types.length > 1)
      return this.#union(
        types.map((type) => this.rewrite(type === "null" ? { type } : { ...schema, type }, path)),
      );
    return this.#container(schema, types[0] === "object", path);
  }

  #container(schema: JsonSchema, wantsObject: boolean, path: Path): Rewrite {
    if (wantsObject || schema.prefixItems) {
      const { minItems: _, maxItems: _most, ...keywords } = schema;
      const object = (wantsObject ? strictObject : strictTuple)(schema, path, this);
      return { ...object, schema: annotated(object.schema, keywords) };
    }
    const item = this.rewrite(schema.items || {}, [...path, "items"]);
    return {
      schema: annotated({ type: "array", items: item.schema }, schema),
      restore: (value) => (Array.isArray(value) ? value.map((each) => item.restore(each)) : value),
    };
  }

  /** What stands beside a union holds for each branch, and strict mode wants it said in each. */
  #alternatives({ description, ...schema }: JsonSchema, path: Path): Rewrite {
    const keyword = schema.anyOf ? "anyOf" : "oneOf";
    const { [keyword]: branches = [], default: _, title: _title, ...shared } = schema;
    const standsAlone = (branch: JsonSchema): boolean =>
      Boolean(soleReference(branch)) && !STRUCTURE.some((each) => each in shared);
    const rewrites = branches.flatMap((branch, index) => {
      if (acceptsNothing(branch)) return [];
      const whole = standsAlone(branch) ? branch : { allOf: [branch, shared] };
      return this.rewrite(whole, [...path, keyword, index]);
    });
    if (rewrites.length === 0) throw schemaError(path, "accepts no value");
    const union = this.#union(rewrites);
    return description ? { ...union, schema: { ...union.schema, description } } : union;
  }

  #union(branches: Rewrite[]): Rewrite {
    return {
      schema: { anyOf: branches.map(({ schema }) => schema) },
      restore: (value) => {
        const branch = branches.find(({ schema }) => this.hasShape(schema, value));
        return branch ? branch.restore(value) : value;
      },
    };
  }

  #reference(reference: string, description: string | undefined): Rewrite {
    // No definition has a hyphen in its name, so the root's is free.
    const name = reference === "#" ? "the-root" : reference.slice(DEFINITIONS.length);
    const target = this.#targets.get(reference) ?? { name };
    if (!this.#targets.has(reference)) {
      this.#targets.set(reference, target);
      const path = reference.split("/").slice(1);
      const schema = inlined(targetOf(reference, this.#root) ?? {}, this.#root, path);
      target.rewrite = this.rewrite(schema, path);
      this.#definitions[name] = target.rewrite.schema;
    }
    const schema = { $ref: DEFINITIONS + name };
    return {
      // Strict mode allows nothing beside a reference.
      schema: description ? { anyOf: [schema], description } : schema,
      restore: (value) => target.rewrite?.restore(value),
    };
  }
}

/** The reference that a schema consists of, apart from remarks. Inlining it might never end. */
function soleReference(schema: JsonSchema): string | undefined {
  if (STRUCTURE.some((keyword) => keyword in schema)) return undefined;
  const [only, ...more] = schema.allOf ?? [];
  if (!only) return schema.$ref;
  return schema.$ref || more.length > 0 ? undefined : soleReference(only);
}

/** Adds the original's constraints: as keywords where strict mode has them, and otherwise in words. */
function annotated(strict: JsonSchema, original: JsonSchema): JsonSchema {
  const isEnforced = ([keyword, value]: [string, unknown]): boolean =>
    ENFORCED.test(keyword) &&
    (keyword !== "format" || FORMATS.test(String(value))) &&
    (keyword !== "pattern" || !UNENFORCED_SYNTAX.test(String(value)));
  const entries = Object.entries(original);
  const schema = { ...strict, ...Object.fromEntries(entries.filter(isEnforced)) };
  const notes = entries.filter((entry) => UNENFORCED.test(entry[0]) && !isEnforced(entry));
  return notes.length > 0 ? withNote(schema, JSON.stringify(Object.fromEntries(notes))) : schema;
}

function asJsonText({ description, ...constraints }: JsonSchema): Rewrite {
  const fitting =
    Object.keys(constraints).length > 0 && ` It must fit ${JSON.stringify(constraints)}.`;
  const note = `Any JSON value, written as JSON inside this string.${fitting || ""}`;
  return {
    schema: withNote({ type: "string", ...(description && { description }) }, note),
    restore(value) {
      try {
        return typeof value === "string" ? parseExactly(value) : value;
      } catch {
        // The model meant the text itself.
        return value;
      }
    },
  };
}

function inObject(inner: Rewrite): Rewrite {
  return {
    schema: closedObject({ value: inner.schema }),
    restore: (answer) =>
      inner.restore(
        isObject(answer) && Object.keys(answer).join() === "value" ? answer.value : answer,
      ),
  };
}

function same(value: unknown): unknown {
  return value;
}
