import { type AnyTool, CodexError, messageOf, type StandardSchema } from "@codex-harness/client";
import {
  checkHooks,
  describeUnknownKeys,
  hookLikeNames,
  type Hooks,
  type Host,
  inheritedNames,
  whyNotAnObject,
} from "@codex-harness/harness";
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { readNamedFile } from "./files.ts";
import { importPlugin } from "./plugin-module.ts";

const PARTS = ["hooks", "tools", "instructions", "contextEngine"];

const aFunction = z.custom<(...args: unknown[]) => never>(
  (value) => typeof value === "function",
  "expected a function",
);

const textFile = z.strictObject({ path: z.string(), content: z.string() });

/** The harness adapts these fields, or leaves the one tool out. Others, such as `gatesItself`, are dropped. */
const toolSchema = z
  .object({
    name: z.string(),
    description: z.string().default(""),
    input: z.unknown().optional(),
    parameters: z.unknown().optional(),
    inputSchema: z.unknown().optional(),
    needsApproval: z.unknown().optional(),
    directOnly: z.boolean().optional(),
    catalogMode: z.literal("direct-only").optional(),
    run: z.unknown().optional(),
    execute: z.unknown().optional(),
    call: z.unknown().optional(),
  })
  .refine(({ run, execute, call }) => typeof (execute ?? run ?? call) === "function", {
    path: ["execute"],
    message: "expected a function",
  });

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
    .refine((engine) => Object.keys(engine).length > 0, "expected assemble, ingest or afterTurn")
    .optional(),
  tools: z.array(toolSchema).default([]),
  output: z
    .custom<StandardSchema>(
      (value) => "~standard" in Object(value),
      "expected a schema of a library such as zod",
    )
    .optional(),
});

export interface Plugins extends Host {
  /** The schema of `run`'s answer. */
  output?: StandardSchema | undefined;
}

/** What the plugins bring to a turn, together. */
export async function loadPlugins(paths: string[]): Promise<Plugins> {
  const tools = new Map<string, AnyTool>();
  const hooks: Hooks[] = [];
  const files = new Set<string>();
  const host: Host = {};
  let output: Plugins["output"];
  for (const path of paths) {
    const plugin = await loadPlugin(path, files);
    hooks.push(plugin.hooks);
    if (plugin.contextEngine && host.contextEngine)
      throw refusal(path, "another plugin already has a contextEngine");
    host.contextEngine ??= plugin.contextEngine;
    if (plugin.output && output) throw refusal(path, "another plugin already has an output");
    output ??= plugin.output;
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
  return { ...host, tools: [...tools.values()], hooks, protectedPaths: [...files], output };
}

async function loadPlugin(
  path: string,
  files: Set<string>,
): Promise<Plugins & { tools: AnyTool[]; hooks: Hooks }> {
  await readNamedFile(path, "plugin");
  const exported = await defaultExportOf(path, files).catch((error: unknown) => {
    throw refusal(path, messageOf(error));
  });
  const { data, error } = pluginSchema.safeParse(exported, { error: describeUnknownKeys });
  if (error)
    throw refusal(
      path,
      error.issues
        .map((issue) => `${toDotPath(["default", ...issue.path])}: ${issue.message}`)
        .join("; "),
    );
  try {
    if (data.hooks !== undefined) checkHooks(data.hooks);
  } catch (cause) {
    throw refusal(path, messageOf(cause));
  }
  return {
    instructions: data.instructions,
    contextEngine: exported.contextEngine,
    hooks: exported.hooks ?? {},
    tools: data.tools.map((tool, index) => boundTo(exported.tools?.[index], tool)),
    output: data.output,
  };
}

/** Parsing copies a tool, and its code may use `this`. */
function boundTo(original: unknown, copy: z.infer<typeof toolSchema>): AnyTool {
  const bound = { ...copy };
  for (const key of ["run", "execute", "call"] as const) {
    const code = copy[key];
    if (typeof code === "function") bound[key] = code.bind(original);
  }
  return bound as AnyTool;
}

/** Throws if the module has a policy anywhere but where we read it, since that would not apply. */
async function defaultExportOf(
  path: string,
  files: Set<string>,
): Promise<Host & { hooks?: Hooks }> {
  const module = await importPlugin(path, files);
  const plugin = (await module.default) as Record<string, Record<string, unknown> | undefined>;
  if (!plugin) throw new Error("it has no default export, such as { tools: [] }");
  const problem = whyNotAnObject(plugin);
  if (problem) throw new Error(`default: ${problem}`);

  for (const part of PARTS) {
    if (module[part] !== undefined && plugin[part] === undefined)
      throw new Error(`it exports ${part} by name, but only the default export is read`);
    const wrong = part !== "tools" && plugin[part] !== undefined && whyNotAnObject(plugin[part]);
    if (wrong) throw new Error(`default.${part}: ${wrong}`);
  }
  const namedHooks = { ...module, ...(module.hooks as object) };
  const inUse = Object.values(plugin.hooks ?? {});
  const [stray] = [
    ...hookLikeNames(namedHooks).filter((name) => !inUse.includes(namedHooks[name])),
    ...hookLikeNames(plugin),
  ];
  if (stray)
    throw new Error(`its ${stray} would never run. Hooks go in the default export's hooks`);
  if (inheritedNames(plugin).length > 0 && PARTS.every((part) => plugin[part] === undefined))
    throw new Error(`its default export has none of ${PARTS.join(", ")}`);
  return plugin;
}

function refusal(path: string, reason: string): CodexError {
  return new CodexError(
    "invalid",
    `The plugin ${path} did not load: ${reason.replace(/\.$/, "")}. Fix it, or go without plugins by --no-plugin.`,
  );
}
