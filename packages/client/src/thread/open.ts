import type { ThreadStartParams, ThreadStartResponse } from "@codex-harness/protocol";
import { retry } from "../async.ts";
import { RETRY_DELAYS } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import { OWN_LOGIN } from "../connection/login.ts";
import { CodexError } from "../errors.ts";
import { declareTools } from "../tools.ts";
import type { StartThreadOptions, ThreadOptions } from "./options.ts";
import { configuredSettings, threadConfig } from "./thread-config.ts";
import { ThreadSettings } from "./thread-settings.ts";
import { Thread } from "./thread.ts";
import { defaultsOf, readConfig } from "./user-config.ts";

export function startThread(connection: Connection, options: StartThreadOptions): Promise<Thread> {
  const { tools = [], ephemeral, signal } = options;
  return open(connection, options, (params) =>
    connection.request(
      "thread/start",
      { ...params, ephemeral, dynamicTools: declareTools(tools) },
      { signal },
    ),
  );
}

export function resumeThread(
  connection: Connection,
  threadId: string,
  options: ThreadOptions,
): Promise<Thread> {
  const { signal } = options;
  return open(connection, options, (params) => {
    // Without `excludeTurns` the whole history comes back in one frame.
    return retry(
      () =>
        connection.request(
          "thread/resume",
          { ...params, threadId, excludeTurns: true },
          { signal },
        ),
      {
        delays: RETRY_DELAYS.resume,
        when: (error) => error instanceof CodexError && error.kind === "busy",
        signal,
      },
    );
  });
}

async function open(
  connection: Connection,
  options: ThreadOptions,
  load: (params: ThreadStartParams) => Promise<ThreadStartResponse>,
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
  const opened = await load({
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
  });
  // `account/read` speaks for the configured provider only.
  const usesOwnLogin =
    connection.login === OWN_LOGIN &&
    opened.modelProvider === defaultsOf(connection, userConfig).modelProvider;
  const settings = new ThreadSettings(connection, opened, configured, {
    ...options,
    model: options.keepModel ? undefined : model,
  });
  const thread = new Thread(connection, opened, { ...options, settings, usesOwnLogin });
  await settings.applyProfile().catch(async (error: unknown) => {
    await thread.close();
    throw error;
  });
  return thread;
}
