import type { Config } from "@codex-harness/protocol";
import type { Connection } from "../connection/connection.ts";
import { CodexError } from "../errors.ts";
import type { ThreadOptions } from "./options.ts";

export interface ThreadDefaults {
  /** Absent if the config leaves the choice to Codex. */
  model: string | undefined;
  modelProvider: string;
  serviceTier: string | null;
}

/** The user's own Codex config, as it applies in `cwd`. */
export async function readConfig(
  { request }: Connection,
  { cwd, signal }: ThreadOptions,
): Promise<Config> {
  try {
    return (await request("config/read", { cwd }, { signal }))?.config ?? {};
  } catch (error) {
    if (error instanceof CodexError && error.kind === "unsupported") return {};
    throw error;
  }
}

export function defaultsOf({ login }: Connection, config: Config): ThreadDefaults {
  return {
    model: config.model ?? undefined,
    modelProvider: login.modelProvider ?? config.model_provider ?? "openai",
    serviceTier: config.service_tier ?? null,
  };
}
