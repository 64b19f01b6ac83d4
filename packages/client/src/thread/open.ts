import { declareTools } from "@codex-harness/host-tools";
import type {
  ThreadResumeParams,
  ThreadStartParams,
  ThreadStartResponse,
} from "@codex-harness/protocol";
import { retry } from "../async.ts";
import { RETRY_DELAYS } from "../budgets.ts";
import { lacksSavedProfile } from "../classify.ts";
import type { Connection } from "../connection/connection.ts";
import { OWN_LOGIN } from "../connection/login.ts";
import { paginate } from "../rpc/paging.ts";
import type { Request } from "../rpc/requests.ts";
import { CodexError, isLost } from "../errors.ts";
import { providerSettings } from "../provider/provider-settings.ts";
import type { StartThreadOptions, ThreadOptions } from "./options.ts";
import { startWithoutTrusting } from "./start-untrusted.ts";
import { subscribe } from "./subscribe.ts";
import { configuredSettings, threadConfig } from "./thread-config.ts";
import { ThreadSettings } from "./thread-settings.ts";
import { Thread } from "./thread.ts";
import { defaultsOf, readConfig } from "./user-config.ts";

export function startThread(connection: Connection, options: StartThreadOptions): Promise<Thread> {
  const { tools = [], ephemeral, signal } = options;
  const start = (params: ThreadStartParams): Promise<ThreadStartResponse> =>
    subscribe(
      connection,
      "thread/start",
      { ...params, ephemeral, dynamicTools: declareTools(tools) },
      signal,
    );
  return open(connection, options, (params) =>
    startWithoutTrusting(connection.request, params, start, signal),
  );
}

export function resumeThread(
  connection: Connection,
  threadId: string,
  options: ThreadOptions,
): Promise<Thread> {
  const { signal } = options;
  const send: Send = (params) => subscribe(connection, "thread/resume", params, signal);
  return open(
    connection,
    options,
    (params) => resume(connection.request, { ...params, threadId }, { send, signal }),
    { resumed: true },
  );
}

type Send = (params: ThreadResumeParams) => Promise<ThreadStartResponse>;

function resume(
  request: Request,
  params: ThreadResumeParams,
  {
    send = (whole) => request("thread/resume", whole),
    signal,
  }: { send?: Send; signal?: AbortSignal | undefined } = {},
): Promise<ThreadStartResponse> {
  const { threadId } = params;
  async function attempt(): Promise<ThreadStartResponse> {
    try {
      // Without `excludeTurns` the whole history comes back in one frame.
      return await send({ ...params, excludeTurns: true });
    } catch (error) {
      // A client that died under a profile of its own has left that profile's id with the thread.
      if (lacksSavedProfile(error) && !params.sandbox)
        return send({ ...params, sandbox: "read-only", excludeTurns: true });
      if (!(error instanceof CodexError && error.kind === "not-found")) throw error;
      // Early in its first turn a thread is not stored yet, and must not be taken for gone.
      const read = await request("thread/read", { threadId }, { signal }).catch(
        (cause: unknown) => {
          if (isLost(cause)) throw cause;
        },
      );
      if (read?.thread.status.type !== "active") throw error;
      throw new CodexError("busy", `Thread ${threadId} is running a turn, and is not stored yet.`);
    }
  }
  return retry(attempt, {
    delays: RETRY_DELAYS.resume,
    when: (error) => error instanceof CodexError && error.kind === "busy",
    signal,
  });
}

async function open(
  connection: Connection,
  options: ThreadOptions,
  load: (params: ThreadStartParams) => Promise<ThreadStartResponse>,
  { resumed = false } = {},
): Promise<Thread> {
  const {
    cwd,
    model,
    approvalPolicy,
    approvalsReviewer,
    serviceTier,
    personality,
    baseInstructions,
    developerInstructions,
  } = options;
  const userConfig = await readConfig(connection, options);
  const modelProvider = options.modelProvider ?? connection.login.modelProvider;
  const config = threadConfig(connection, options, userConfig);
  const configured = configuredSettings(userConfig, config);
  const params: ThreadStartParams = {
    cwd,
    model,
    modelProvider,
    approvalPolicy,
    approvalsReviewer,
    serviceTier,
    personality,
    baseInstructions,
    developerInstructions,
    // Opened any looser, Codex marks the repository as trusted in the user's config, and the
    // repository's own `.codex/` can then start programs. Each turn sends the real sandbox.
    sandbox:
      (options.sandbox ?? configured.sandbox ?? configured.profile) ? "read-only" : undefined,
    config,
  };
  const [opened, warnings] = await connection.router.warnings.during(() => load(params));
  // `account/read` speaks for the configured provider only.
  const usesOwnLogin =
    connection.login === OWN_LOGIN &&
    opened.modelProvider === defaultsOf(connection, userConfig).modelProvider;
  const settings = new ThreadSettings(connection, opened, configured, {
    ...options,
    model: options.keepModel ? undefined : model,
  });
  const earlierCommands = new Set<string>();
  const thread = new Thread(connection, opened, {
    ...options,
    settings,
    warnings,
    usesOwnLogin,
    provider: providerSettings(connection, opened.modelProvider, userConfig, config),
    earlierCommands,
    resumed,
    restated: resumed ? developerInstructions : undefined,
    resume: (request, threadId) =>
      resume(request, { ...(threadId === opened.thread.id ? params : { config }), threadId }),
  });
  await settings.applyProfile().catch(async (error: unknown) => {
    await thread.close();
    throw error;
  });
  // Another client may have left commands running, which our Stop must spare.
  if (resumed && connection.router.shared) {
    const { request } = connection;
    const terminals = paginate(request, "thread/backgroundTerminals/list", { threadId: thread.id });
    for (const { itemId } of await Array.fromAsync(terminals).catch(() => []))
      earlierCommands.add(itemId);
  }
  return thread;
}
