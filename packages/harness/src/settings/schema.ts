import { COMPACTION_TIMEOUT_MS } from "@codex-harness/compaction";
import { problemWithPattern, problemWithToolName } from "@codex-harness/policy";
import * as z from "zod";

const text = z.string().min(1);
const milliseconds = z.int().positive();
const timer = milliseconds.max(2 ** 31 - 1);

// A list or a pattern in place of a name would match no variable, and so withhold none.
const variableName = text.refine(
  (name) => !/[\s,;=*$%]/.test(name),
  "expected the exact name of one variable",
);
// In a JSON string, the `\t` of `tools\test` is a tab.
const filePath = text.refine(
  (path) => !/\p{Cc}/u.test(path),
  "this has a control character. Write each backslash of a path twice",
);

const serverUrl = z
  .string()
  .regex(/^(wss?|unix):./, "expected ws://HOST:PORT, wss://HOST or unix://PATH");

const appServer = z.strictObject({
  transport: z
    .enum(["stdio", "websocket"])
    .optional()
    .describe(
      "`stdio` spawns Codex; `websocket` connects to `url`. By default `websocket` only if `url` is set.",
    ),
  command: filePath.optional().describe("The Codex executable. By default the pinned one."),
  args: z
    .union([z.array(z.string()), text], "expected a list of strings, or one command line")
    .optional()
    .describe("Its arguments. By default `app-server --listen stdio://`."),
  url: serverUrl.optional().describe("A running app-server: `ws://`, `wss://` or `unix://`."),
  authToken: text.optional().describe("The bearer token for `url`."),
  headers: z.record(z.string(), z.string()).optional().describe("More HTTP headers for `url`."),
  requestTimeoutMs: milliseconds
    .default(60_000)
    .describe("Bounds each control call, never a turn."),
  mode: z
    .enum(["ask", "guardian", "yolo"])
    .optional()
    .describe(
      "A preset of the next three. By default `ask` in the CLI and `guardian` in the gateway.",
    ),
  approvalPolicy: z
    .enum(["untrusted", "on-request", "never"])
    .optional()
    .describe("When Codex asks. Overrides the preset."),
  sandbox: z
    .enum(["read-only", "workspace-write", "danger-full-access"])
    .optional()
    .describe("What commands may touch. Overrides the preset."),
  approvalsReviewer: z
    .enum(["user", "guardian_subagent", "auto_review"])
    .optional()
    .describe("Who decides approvals: the user, or Codex's reviewer agent. Overrides the preset."),
  serviceTier: z
    .string()
    .nullable()
    .optional()
    .describe(
      "`fast` (or `priority`), `flex`, or null for the standard tier. Another value is dropped with a warning.",
    ),
  homeScope: z
    .enum(["agent", "user"])
    .optional()
    .describe("Whose Codex home. By default `user` in the CLI and `agent` in the gateway."),
  clearEnv: z
    .array(variableName)
    .default([])
    .describe("Variables to keep from the app-server altogether."),
  passEnv: z
    .array(variableName)
    .default([])
    .describe("Variables that the model's shell may see although they are named like secrets."),
});

function textWithout(problemWith: (source: string) => string | undefined): z.ZodString {
  return text.superRefine((source, context) => {
    const problem = problemWith(source);
    if (problem) context.addIssue(problem);
  });
}

const pattern = textWithout(problemWithPattern);
const nativeTool = textWithout(problemWithToolName);

const nativeHookRelay = z.strictObject({
  events: z
    .array(z.enum(["pre_tool_use", "post_tool_use", "permission_request", "before_agent_finalize"]))
    .default(["pre_tool_use", "post_tool_use", "before_agent_finalize"])
    .describe(
      "Which of Codex's events reach the host's hooks. `redact` and `nativeTools` hold regardless.",
    ),
  url: z
    .url({ protocol: /^https?$/, error: "expected http://HOST:PORT or https://HOST" })
    .optional()
    .describe("How a remote Codex reaches the relay."),
  listen: z
    .string()
    .regex(/^.+:\d{1,5}$/, "expected HOST:PORT")
    .optional()
    .describe("Where the relay listens. By default loopback, on the port of `url` or else any."),
});

const supervision = z.strictObject({
  enabled: z
    .boolean()
    .optional()
    .describe(
      "List other Codex clients' threads, and run branches of them. By default on in the CLI and off in the gateway.",
    ),
  remotes: z
    .record(
      text,
      z.strictObject({
        url: serverUrl,
        authToken: text.optional(),
        headers: z.record(z.string(), z.string()).optional(),
      }),
    )
    .refine((remotes) => !("local" in remotes), 'the name "local" is taken by this machine')
    .default({})
    .describe(
      "More app-servers to list, by name. Each has a `url`, and may have `authToken` and `headers`.",
    ),
});

/** The settings of both hosts, as people write them. */
export const settingsSchema = z.strictObject({
  appServer: appServer.prefault({}),
  discovery: z
    .strictObject({
      enabled: z
        .boolean()
        .default(true)
        .describe(
          "Ask the app-server for its models. Off, failed or late, the pinned Codex's list serves.",
        ),
      timeoutMs: milliseconds.default(2500).describe("How long to wait for that list."),
    })
    .prefault({}),
  provider: z
    .strictObject({
      unreachableMs: timer
        .optional()
        .describe(
          "How long the model's provider may be unreachable before the turn fails. By default a minute.",
        ),
      silenceMs: timer
        .optional()
        .describe(
          "How long the provider may leave a request unanswered. It is then sent again, and a second silence fails the turn. By default five minutes.",
        ),
    })
    .prefault({}),
  apps: z
    .strictObject({
      allow: z
        .array(text)
        .optional()
        .describe(
          "The ChatGPT connectors that the model may use, by name or id. By default none in an agent's own Codex home, and in the user's whatever Codex's config allows.",
        ),
    })
    .prefault({}),
  steering: z
    .strictObject({
      quietMs: z
        .int()
        .nonnegative()
        .default(500)
        .describe(
          "How long to gather messages that arrive during a turn, before steering with them.",
        ),
    })
    .prefault({}),
  compaction: z
    .strictObject({
      timeoutMs: timer.default(COMPACTION_TIMEOUT_MS).describe("Bounds a manual compaction."),
      keep: z
        .union([z.string(), z.array(z.string())], "expected text, or a list of it")
        .default([])
        .describe("Text that the model has word for word, through every compaction."),
    })
    .prefault({}),
  supervision: supervision.prefault({}),
  captureModelRequests: z
    .boolean()
    .default(false)
    .describe("Add the exact model requests to the trajectory. Only for a Codex that we spawn."),
  nativeHookRelay: nativeHookRelay.prefault({}),
  nativeTools: z
    .strictObject({
      allow: z
        .array(nativeTool)
        .optional()
        .describe("If set, the only tools of Codex's own that may run."),
      deny: z
        .array(nativeTool)
        .optional()
        .describe("Tools of Codex's own that may not run. Beats `allow`."),
    })
    .prefault({}),
  redact: z
    .array(pattern)
    .default([])
    .describe("Regular expressions whose matches are removed from tools' results."),
  codexDynamicToolsLoading: z
    .enum(["searchable", "direct"])
    .default("searchable")
    .describe(
      "`searchable` keeps host tools out of the prompt until the model looks for them. Applies to new threads.",
    ),
  codexDynamicToolsExclude: z.array(text).default([]).describe("Host tools not to offer."),
});

export type WrittenSettings = z.output<typeof settingsSchema>;
