// A host may be plain JavaScript, or read its values from JSON. What we do not understand is
// refused, because most of it would otherwise mean "no limit".
import { isAbsolute } from "node:path";
import { CodexError } from "@codex-harness/client";
import { checkHooks, HOOK_NAMES, nameMeant, whyNotAnObject } from "@codex-harness/policy";
import * as z from "zod";
import type { Host, Limits, SessionRequest, TurnRequest } from "./host.ts";
import { isEmpty } from "./input-text.ts";
import { parseOrRefuse } from "../settings/parse.ts";

const anObject = z.unknown().superRefine((value, context) => {
  const problem = whyNotAnObject(value);
  if (problem) context.addIssue(problem);
});
const aFunction = z.custom((value) => typeof value === "function", "expected a function");
const aSchema = z
  .custom(
    (value) => !whyNotAnObject(value) || "~standard" in Object(value),
    "expected a schema, as an object",
  )
  .nullish();
const flag = z.boolean().optional();
const text = z.string().optional();

function only(shape: z.ZodRawShape): z.ZodType {
  return anObject.pipe(z.strictObject(shape)).optional();
}

function atLeast(shape: z.ZodRawShape): z.ZodType {
  return anObject.pipe(z.object(shape)).optional();
}

const textFile = z.object({ path: z.string(), content: z.string() });

const LIMITS = {
  sandbox: z.enum(["read-only", "workspace-write", "danger-full-access"]).optional(),
  escalation: z.enum(["nobody", "user"]).optional(),
  shell: flag,
  webSearch: flag,
  nativeTools: flag,
} satisfies Record<keyof Limits, z.ZodType>;

const HOST = {
  approve: aFunction.optional(),
  ask: aFunction.optional(),
  waitForAnswers: flag,
  // Each tool is checked when it is offered, where a bad one costs only itself.
  tools: z.array(z.unknown()).optional(),
  hooks: z.unknown().optional(),
  instructions: only({
    persona: z.array(textFile).optional(),
    guidance: z.record(z.string(), text).optional(),
    skills: text,
    memory: textFile.extend({ searchable: flag }).optional(),
    bootstrap: textFile.optional(),
  }),
  heartbeat: atLeast({ checklist: textFile.optional(), respond: aFunction.optional() }),
  contextEngine: atLeast({
    assemble: aFunction.optional(),
    ingest: aFunction.optional(),
    afterTurn: aFunction.optional(),
  }),
  transcript: atLeast({ append: aFunction, read: aFunction }),
  mcpServers: z.record(z.string(), anObject).optional(),
  limits: only(LIMITS),
  protectedPaths: z.array(z.string().refine(isAbsolute, "expected an absolute path")).optional(),
  webSearch: only({
    mode: z.enum(["cached", "live"]).optional(),
    allowedDomains: z.array(z.string()).optional(),
    contextSize: z.enum(["low", "medium", "high"]).optional(),
    location: atLeast({ country: text, region: text, city: text, timezone: text }),
  }),
  ephemeral: flag,
  credential: z
    .discriminatedUnion("type", [
      z.strictObject({ type: z.literal("apiKey"), apiKey: z.string().min(1), baseUrl: text }),
      z.object({ type: z.literal("chatgpt"), profile: z.string(), tokens: aFunction }),
    ])
    .optional(),
  agentHome: text,
} satisfies Record<keyof Host, z.ZodType>;

const inputPart = z.union([
  z.string(),
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("image"), data: z.string(), mimeType: z.string() }),
  // Codex checks its own kinds of input. One with `data` would be sent as an image.
  z.object({ type: z.string().refine((type) => type !== "text"), data: z.never().optional() }),
]);

const REQUEST = {
  // The harness's own locks have such names.
  session: z
    .string()
    .refine((name) => !name.startsWith("\0"), "must not start with a NUL character"),
  generation: z.string().nullish(),
  model: z.string().nullish(),
  modelLocked: flag,
  cwd: z.string().nullish(),
  signal: z.instanceof(AbortSignal).nullish(),
  onEvent: aFunction.optional(),
  input: z
    .union(
      [inputPart, z.array(inputPart)],
      "expected text, an image with base64 data and a mimeType, or a list of those",
    )
    .optional(),
  effort: z.string().nullish(),
  output: aSchema,
  outputSchema: aSchema,
  showsReasoning: flag,
  trigger: z.enum(["chat", "heartbeat"]).optional(),
  lightweight: flag,
} satisfies Record<keyof TurnRequest | keyof SessionRequest, z.ZodType>;

const hostSchema = anObject.pipe(z.object(HOST));
const requestSchema = anObject.pipe(z.object(REQUEST));

/** Where each kind of policy belongs. Anywhere else it would be ignored. */
const PLACE_OF_POLICY: Map<string, string> = new Map([
  ...["hooks", "limits", "protectedPaths", "ephemeral"].map((key) => [key, "the host"] as const),
  ...["sandbox", "escalation", "shell", "nativeTools"].map((key) => [key, "host.limits"] as const),
  ...["mode", "approvalPolicy", "redact"].map((key) => [key, "the settings"] as const),
  ...HOOK_NAMES.map((key) => [key, "host.hooks"] as const),
]);

/** Throws `invalid`, naming the field, unless `host` is well formed. */
export function checkHost(host: Host): void {
  parseOrRefuse(hostSchema, host, "host");
  refuseStrayKeys(host, Object.keys(HOST), "host");
  if (host.hooks !== undefined) for (const hooks of [host.hooks].flat()) checkHooks(hooks);
}

/** Throws `invalid`, naming the field, unless `request` is well formed. */
export function checkRequest(request: SessionRequest): void {
  parseOrRefuse(requestSchema, request, "request");
  refuseStrayKeys(request, Object.keys(REQUEST), "request");
}

export function checkTurnRequest(request: TurnRequest): void {
  checkRequest(request);
  if (isEmpty(request.input))
    throw new CodexError("invalid", "The input is empty. Give some text or an image.");
}

/** A caller's object may carry fields of its own, so only those that were meant for us are refused. */
function refuseStrayKeys(value: object, known: string[], source: string): void {
  for (const key of Object.keys(value).filter((each) => !known.includes(each))) {
    const place = PLACE_OF_POLICY.get(key);
    if (place) throw new CodexError("invalid", `${source}: "${key}" belongs in ${place}.`);
    const meant = nameMeant(key, known);
    // Beside the real field, a name such as `sessionId` or `_tools` is the caller's own. A policy could be lost, though.
    const isOwn =
      meant &&
      Object(value)[meant] !== undefined &&
      (!PLACE_OF_POLICY.has(meant) || key.startsWith("_"));
    if (meant && !isOwn)
      throw new CodexError("invalid", `${source}: unknown key "${key}". Did you mean "${meant}"?`);
  }
}
