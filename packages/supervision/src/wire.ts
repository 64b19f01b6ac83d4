// A query or a page that came from another machine, as JSON. Fields that we do not know are dropped.
import { CodexError } from "@codex-harness/client";
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { LARGEST_PAGE, type ThreadPage, type ThreadQuery } from "./catalogue.ts";
import { SOURCES } from "./sources.ts";

const text = z.string().max(4096);

const query = z
  .object({
    search: text,
    sources: z.array(z.enum(SOURCES)),
    cwd: text,
    since: z.number(),
    limit: z.number(),
    cursor: text,
  })
  .partial();

const summary = z.object({
  id: text.min(1),
  title: text,
  status: z.enum(["unknown", "idle", "active", "error"]).catch("unknown"),
  source: z.enum(SOURCES).catch("unknown"),
  client: text.optional(),
  cwd: text,
  gitBranch: text.optional(),
  model: text.optional(),
  modelProvider: text,
  createdAt: z.number(),
  updatedAt: z.number(),
});

const page = z.object({ threads: z.array(summary).max(LARGEST_PAGE), nextCursor: text.optional() });

export function parseThreadQuery(value: unknown): ThreadQuery {
  return parse(query, value, "query");
}

export function parseThreadPage(value: unknown): ThreadPage {
  return parse(page, value, "page of threads");
}

function parse<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  const [problem] = error.issues.map(({ path, message }) => `${toDotPath(path)}: ${message}`);
  throw new CodexError("invalid", `That is not a ${name}. ${problem}`);
}
