// What the generated schemas are built from. A known variant is checked in full; a variant that
// only a newer Codex sends passes as it is.
import * as z from "zod";

export type MessageSchemas<Map> = { [Method in keyof Map]: z.ZodType<Map[Method]> };
export type RequestSchemas<Map> = { [Method in keyof Map]: MessageSchemas<Map[Method]> };

/** Builds a schema on first use, which also lets schemas refer to each other in any order. */
export function define<T>(build: () => z.ZodType): z.ZodType<T> {
  return z.lazy(build) as z.ZodType<T>;
}

/** Variants told apart by one field, where `tags[i]` lists the values that select `variants[i]`. */
export function taggedUnion(field: string, tags: string[][], variants: z.ZodType[]): z.ZodType {
  return z.looseObject({ [field]: z.string() }).superRefine((value, context) => {
    const variant = variants[tags.findIndex((names) => names.includes(String(value[field])))];
    for (const issue of variant?.safeParse(value).error?.issues ?? [])
      context.addIssue({ ...issue });
  });
}

/** Variants that are a bare name, or an object whose only key is the name. */
export function keyedUnion(keys: string[], variants: z.ZodType[]): z.ZodType {
  const newer = z.looseObject({}).refine((value) => keys.every((key) => !(key in value)));
  return z.union([...variants, z.string(), newer]);
}
