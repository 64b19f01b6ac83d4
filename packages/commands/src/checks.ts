// The checks behind `doctor`. Each tries one thing that a turn needs of Codex.
import { type Codex, CodexError, messageOf } from "@codex-harness/client";
import type { Settings } from "@codex-harness/harness";
import { createHookRelay } from "@codex-harness/hook-relay";
import { isAtLeast } from "@codex-harness/protocol";
import { examineSetup } from "@codex-harness/sandbox";
import type { Context } from "./command.ts";
import { login } from "./status-sections.ts";
import { missingWindowsSandbox } from "./windows-sandbox.ts";

export interface Check {
  name: string;
  /** `warning`: turns work, but some feature will not. `skipped`: it could not be tried, or need not be. */
  status: "ok" | "warning" | "failed" | "skipped";
  detail: string;
  /** What the user can do about it. */
  cure?: string;
}

type Finding = Omit<Check, "name">;

const HOOKS_FAIL_CLOSED_SINCE = "0.177.3";
const TURN_TIMEOUT_MS = 60_000;
const LOG_IN = "Run: codex-harness login";

/** Runs one check. If `attempt` throws, the check has failed, and `cure` is the advice for the user. */
export async function check(
  name: string,
  cure: string,
  attempt: () => Promise<Finding | string>,
): Promise<Check> {
  try {
    const finding = await attempt();
    return { name, ...(typeof finding === "string" ? { status: "ok", detail: finding } : finding) };
  } catch (error) {
    return { name, status: "failed", detail: messageOf(error), cure };
  }
}

/** Nothing is stored, and the model is called only with `turn`. */
export async function checkCodex(
  { harness, host, request: { cwd = process.cwd(), signal } }: Context,
  settings: Settings,
  { turn = false }: { turn?: boolean | undefined } = {},
): Promise<Check[]> {
  const checks: [string, string, (codex: Codex) => Promise<Finding | string>][] = [
    ["login", LOG_IN, (codex) => checkLogin(codex, cwd)],
    [
      "setup",
      "Correct that in Codex's config, or in the setting that is named.",
      (codex) =>
        checkSetup(
          codex,
          { policy: settings.policy, named: settings.namedPolicy, limits: host.limits },
          { cwd, signal },
        ),
    ],
    [
      "sandbox",
      "On Linux, install bubblewrap and allow unprivileged user namespaces. In a container that is its own sandbox, use --mode yolo.",
      (codex) => checkSandbox(codex, settings, cwd),
    ],
    [
      "relay",
      "Codex must reach the relay: allow loopback connections or, for a remote Codex, set nativeHookRelay.url and listen.",
      (codex) => checkRelay(codex, settings, cwd),
    ],
  ];
  if (turn) {
    const cure = "Check the login, and the model and provider in Codex's config.toml.";
    checks.push(["model", cure, (codex) => checkTurn(codex, cwd)]);
  }
  let found: Check[] = checks.map(([name]) => ({ name, status: "skipped", detail: "needs Codex" }));
  const connection = await check(
    "codex",
    "Check the appServer settings and Codex's config.toml, or install Codex anew.",
    () =>
      harness.withCodex(
        host,
        async (codex) => {
          found = await Promise.all(
            checks.map(([name, cure, attempt]) => check(name, cure, () => attempt(codex))),
          );
          return `${codex.version}, home ${codex.codexHome}`;
        },
        signal,
      ),
  );
  return [connection, ...found];
}

async function checkLogin(codex: Codex, cwd: string): Promise<Finding | string> {
  const { account, requiresOpenaiAuth } = await codex.request("account/read");
  if (!account && requiresOpenaiAuth) throw new CodexError("auth", "Codex is not logged in.");
  if (account?.type === "apiKey") return "an API key, which only a turn can try";
  const { text } = await login(codex, cwd);
  if (account?.type !== "chatgpt") return text;
  return codex.request("account/rateLimits/read").then(
    () => text,
    (error: unknown) => ({
      status: "warning",
      detail: `${text}, but ChatGPT did not confirm it: ${messageOf(error)}`,
      cure: `Check the network. If turns are refused, ${LOG_IN.toLowerCase()}`,
    }),
  );
}

async function checkSetup(...args: Parameters<typeof examineSetup>): Promise<Finding | string> {
  const { errors, warnings } = await examineSetup(...args);
  const detail = [...errors, ...warnings.map(({ message }) => message)].join("\n");
  if (errors.length > 0) throw new Error(detail);
  if (warnings.length === 0) return "Codex has no warnings";
  // Its bundled bubblewrap works, which the sandbox's own check proves.
  const matters = warnings.some(({ kind }) => kind !== "bubblewrap");
  return { status: matters ? "warning" : "ok", detail };
}

async function checkSandbox(
  codex: Codex,
  { policy, appServer }: Settings,
  cwd: string,
): Promise<Finding | string> {
  if (policy.sandbox === "danger-full-access") return { status: "skipped", detail: "turned off" };
  const missing = await missingWindowsSandbox(codex);
  if (missing) return missing;
  const isReadOnly = await allowsReadOnly(codex);
  const { exitCode, stdout, stderr } = await codex.request("command/exec", {
    command:
      codex.platformFamily === "windows"
        ? ["cmd", "/c", "echo", "ran"]
        : ["sh", "-c", "test -w . && echo writable || echo ran"],
    // A remote Codex does not have our folder.
    cwd: appServer.url ? undefined : cwd,
    sandboxPolicy: isReadOnly ? { type: "readOnly" } : undefined,
  });
  if (exitCode !== 0) throw new Error(`A sandboxed command did not run: ${stderr.trim()}`);
  if (isReadOnly && stdout.trim() !== "ran")
    throw new Error("A read-only command was allowed to write.");
  return "a command ran in it";
}

/** Managed requirements may allow only the profiles of their own. */
async function allowsReadOnly(codex: Codex): Promise<boolean> {
  const read = await codex.request("configRequirements/read", {}).catch(() => undefined);
  const profiles = read?.requirements?.allowedPermissionProfiles;
  return !profiles || profiles[":read-only"] === true;
}

async function checkRelay(
  codex: Codex,
  settings: Settings,
  cwd: string,
): Promise<Finding | string> {
  if (!isAtLeast(codex.version, HOOKS_FAIL_CLOSED_SINCE))
    return {
      status: "warning",
      detail: `Codex ${codex.version} runs a tool whose hook fails, so a turn with a policy is refused.`,
      cure: `Install Codex ${HOOKS_FAIL_CLOSED_SINCE} or later, or unset appServer.command.`,
    };
  await using relay = createHookRelay(settings.nativeHookRelay);
  const thread = await relay.install(codex, { preToolUse: () => {} }, (config) =>
    codex.startThread({ cwd, config, ephemeral: true, sandbox: "read-only" }),
  );
  await thread.close();
  return "Codex trusts the hooks, and called one";
}

async function checkTurn(codex: Codex, cwd: string): Promise<string> {
  const sandbox = (await allowsReadOnly(codex)) ? "read-only" : undefined;
  await using thread = await codex.startThread({ cwd, ephemeral: true, sandbox });
  const signal = AbortSignal.timeout(TURN_TIMEOUT_MS);
  const { status, error } = await thread.run("Reply with: OK", { signal }).result;
  if (status !== "completed") throw new Error(error?.message ?? "The turn was stopped.");
  return `${thread.model} answered`;
}
