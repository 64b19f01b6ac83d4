import type {
  SandboxMode,
  ThreadSettingsUpdateParams,
  ThreadStartResponse,
} from "@codex-harness/protocol";
import type { Connection } from "../connection/connection.ts";
import { paginate } from "../connection/paging.ts";
import { CodexError } from "../errors.ts";
import type { TurnSettings } from "./options.ts";
import type { ConfiguredSettings } from "./thread-config.ts";

type Key = keyof TurnSettings;

const KEYS: Key[] = [
  "cwd",
  "model",
  "effort",
  "sandbox",
  "approvalPolicy",
  "approvalsReviewer",
  "serviceTier",
];

function pick(source: TurnSettings, keys: Iterable<Key> = KEYS): TurnSettings {
  return Object.fromEntries(
    [...keys].filter((key) => source[key] !== undefined).map((key) => [key, source[key]]),
  );
}

/** What a thread's turns run with. Codex keeps whatever a turn names, so a turn's own are undone. */
export class ThreadSettings {
  readonly #connection: Connection;
  readonly #opened: ThreadStartResponse;
  readonly #configured: ConfiguredSettings;
  /** Sent with every turn, since another client of the same server may have changed them. */
  #chosen: TurnSettings;
  /** The settings in which Codex still has some turn's own value. */
  readonly #overridden: Set<Key> = new Set();
  #hasEffort: boolean;

  constructor(
    connection: Connection,
    opened: ThreadStartResponse,
    configured: ConfiguredSettings,
    chosen: TurnSettings,
  ) {
    this.#connection = connection;
    this.#opened = opened;
    this.#configured = configured;
    // Codex keeps the folder, and takes 2 ms over each turn that names it again.
    this.#chosen = {
      ...pick({ sandbox: configured.sandbox }),
      ...pick({ ...chosen, cwd: undefined }),
    };
    this.#hasEffort = Boolean(opened.reasoningEffort);
  }

  choose(settings: TurnSettings): void {
    this.#chosen = { ...this.#chosen, ...pick(settings) };
  }

  async forTurn(own: TurnSettings): Promise<ThreadSettingsUpdateParams> {
    const params = await this.#params({ ...this.#standing(), ...pick(own) });
    for (const key of KEYS)
      if (own[key] !== undefined && own[key] !== this.#chosen[key]) this.#overridden.add(key);
    return params;
  }

  /** Undoes a turn's own values now, or a later resume would find them. */
  async restore(): Promise<void> {
    if (this.#overridden.size === 0) return;
    if (this.#overridden.has("sandbox")) await this.applyProfile();
    await this.#connection.request("thread/settings/update", await this.#params(this.#standing()));
    this.#overridden.clear();
  }

  /** Once it has been applied, the paths that the user's profile denies stay denied in a sandbox. */
  async applyProfile(): Promise<void> {
    const { profile: permissions } = this.#configured;
    if (permissions)
      await this.#connection.request("thread/settings/update", {
        threadId: this.#opened.thread.id,
        permissions,
      });
  }

  #standing(): TurnSettings {
    const {
      cwd,
      model,
      approvalPolicy,
      approvalsReviewer,
      serviceTier = null,
      reasoningEffort: effort = null,
    } = this.#opened;
    return {
      ...pick(
        { cwd, model, approvalPolicy, approvalsReviewer, serviceTier, effort },
        this.#overridden,
      ),
      ...this.#chosen,
    };
  }

  async #params({ sandbox, effort, ...rest }: TurnSettings): Promise<ThreadSettingsUpdateParams> {
    // Nothing clears an effort, so going back to the default means naming it.
    const named =
      effort === null && this.#hasEffort
        ? await this.#defaultEffort(rest.model ?? this.#opened.model)
        : (effort ?? undefined);
    this.#hasEffort ||= Boolean(named);
    return {
      threadId: this.#opened.thread.id,
      ...rest,
      effort: named,
      ...this.#sandboxParams(sandbox),
    };
  }

  #sandboxParams(
    sandbox: SandboxMode | undefined,
  ): Pick<ThreadSettingsUpdateParams, "sandboxPolicy" | "permissions"> {
    const { policies, profile } = this.#configured;
    if (!sandbox)
      return profile
        ? { permissions: profile }
        : this.#overridden.has("sandbox")
          ? { sandboxPolicy: this.#opened.sandbox }
          : {};
    if (policies[sandbox]) return { sandboxPolicy: policies[sandbox] };
    throw new CodexError(
      "invalid",
      `"${sandbox}" is not a sandbox. Use ${Object.keys(policies).join(", ")}.`,
    );
  }

  async #defaultEffort(model: string): Promise<string> {
    if (this.#configured.effort) return this.#configured.effort;
    for await (const row of paginate(this.#connection.request, "model/list", {
      includeHidden: true,
    })) {
      if (row.model === model) return row.defaultReasoningEffort;
    }
    return "medium";
  }
}
