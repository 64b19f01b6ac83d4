import { closestMatch } from "leven";
import * as z from "zod";

/** ` Did you mean "x"?`, or "" if nothing is close. */
export function suggestion(typed: string, known: readonly string[]): string {
  const match = closestMatch(typed, known, { maxDistance: Math.min(3, typed.length >> 1) });
  return match ? ` Did you mean "${match}"?` : "";
}

/** A zod error map that names the nearest key, and all those allowed. */
export function describeUnknownKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys" || !(issue.inst instanceof z.ZodObject)) return undefined;
  const known = Object.keys(issue.inst.shape);
  const hint = suggestion(issue.keys[0] ?? "", known);
  return `unknown key "${issue.keys.join('", "')}".${hint} Use one of ${known.join(", ")}`;
}
