import { CodexError } from "@codex-harness/client";
import type * as z from "zod";
// Not `z.core`, which would put all of zod's locales in the apps' bundles.
import { toDotPath } from "zod/v4/core";
import { describeUnknownKeys } from "./unknown-keys.ts";

/** Throws `invalid` with every problem and its path. `source` says where the value came from. */
export function parseOrRefuse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  source: string,
): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: describeUnknownKeys });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    [toDotPath(path), message].filter(Boolean).join(": "),
  );
  throw new CodexError("invalid", `${source}: ${problems.join("; ")}`);
}
