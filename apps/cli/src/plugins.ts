import { pathToFileURL } from "node:url";
import { CodexError, messageOf } from "@codex-harness/client";
import {
  checkHooks,
  describeUnknownKeys,
  type Hooks,
  type Host,
  type HostTool,
} from "@codex-harness/harness";
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { readNamedFile } from "./files.ts";

const aFunction = z.custom<(...args: unknown[]) => never>(
  (value) => typeof value === "function",
  "expected a function",
);

const textFile = z.strictObject({ path: z.string(), content: z.string() });

const pluginSchema = z.strictObject({
  name: z.string().optional(),
  hooks: z.custom<Hooks>().optional(),
  instructions: z
    .strictObject({
      persona: z.array(textFile).optional(),
      guidance: z.record(z.string(), z.string()).optional(),
      skills: z.string().optional(),
      memory: textFile.extend({ searchable: z.boolean().optional() }).optional(),
      bootstrap: textFile.optional(),
    })
    .optional(),
  contextEngine: z
    .object({
      assemble: aFunction.optional(),
      ingest: aFunction.optional(),
      afterTurn: aFunction.optional(),
    })
    .optional(),
  tools: z
    .array(
      z.object({
        // The harness adapts these, or leaves the one tool out.
        name: z.string(),
        description: z.string().default(""),
        parameters: z.custom<object>().optional(),
        inputSchema: z.custom<object>().optional(),
        catalogMode: z.literal("direct-only").optional(),
        execute: aFunction,
      }),
    )
    .default([]),
});

/** What the plugins bring to a turn, together. */
export async function loadPlugins(paths: string[]): Promise<Host> {
  const tools = new Map<string, HostTool>();
  const hooks: Hooks[] = [];
  const host: Host = {};
  for (const path of paths) {
    const plugin = await loadPlugin(path);
    hooks.push(plugin.hooks);
    if (plugin.contextEngine && host.contextEngine)
      throw refusal(path, "another plugin already has a contextEngine");
    host.contextEngine ??= plugin.contextEngine;
    const clash = Object.keys(plugin.instructions ?? {}).find(
      (key) => key in (host.instructions ?? {}),
    );
    if (clash) throw refusal(path, `another plugin already has instructions.${clash}`);
    host.instructions = { ...host.instructions, ...plugin.instructions };
    for (const tool of plugin.tools) {
      if (tools.has(tool.name)) throw refusal(path, `another tool is already named "${tool.name}"`);
      tools.set(tool.name, tool);
    }
  }
  return { ...host, tools: [...tools.values()], hooks };
}

async function loadPlugin(path: string): Promise<Host & { tools: HostTool[]; hooks: Hooks }> {
  await readNamedFile(path, "plugin");
  const { default: exported } = await import(pathToFileURL(path).href).catch((error: unknown) => {
    throw refusal(path, messageOf(error));
  });
  if (!exported) throw refusal(path, "it has no default export, such as { tools: [] }");
  const { data, error } = pluginSchema.safeParse(exported, { error: describeUnknownKeys });
  if (error)
    throw refusal(
      path,
      error.issues
        .map((issue) => `${toDotPath(["default", ...issue.path])}: ${issue.message}`)
        .join("; "),
    );
  try {
    checkHooks(data.hooks ?? {});
  } catch (cause) {
    throw refusal(path, messageOf(cause));
  }
  // Parsing copies each tool, and its code may use `this`.
  return {
    instructions: data.instructions,
    contextEngine: exported.contextEngine,
    hooks: exported.hooks ?? {},
    tools: data.tools.map((tool, index) => ({
      ...(tool as HostTool),
      execute: tool.execute.bind(exported.tools[index]),
    })),
  };
}

function refusal(path: string, reason: string): CodexError {
  return new CodexError(
    "invalid",
    `The plugin ${path} did not load: ${reason}. Fix it, or leave out its --plugin.`,
  );
}
