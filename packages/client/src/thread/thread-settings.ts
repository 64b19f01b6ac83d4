import type {
  SandboxMode,
  ThreadSettingsUpdateParams,
  ThreadStartResponse,
} from "@codex-harness/protocol";
import { TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import { CodexError } from "../errors.ts";
import { effortsOf, type ModelEfforts, nearestEffort } from "./efforts.ts";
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
  #configured: ConfiguredSettings;
  /** Sent with every turn, since another client of the same server may have changed them. */
  #chosen: TurnSettings;
  /** The settings in which Codex still has some turn's own value. */
  readonly #overridden: Set<Key> = new Set();
  readonly #efforts: Map<string, ModelEfforts> = new Map();
  #hasEffort: boolean;
  /** Codex has been sent an effort in place of one that a model lacks. */
  #replacedEffort: boolean = false;
  /** The permission profile that turns run under while no sandbox is named. */
  #profile: string | undefined;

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
    this.#profile = configured.profile;
    this.#hasEffort = Boolean(opened.reasoningEffort);
  }

  choose(settings: TurnSettings): void {
    this.#chosen = { ...this.#chosen, ...pick(settings) };
  }

  async chooseProfile(permissions: string): Promise<void> {
    if (permissions === this.#profile && !this.#chosen.sandbox) return;
    const threadId = this.#opened.thread.id;
    await this.#connection.request("thread/settings/update", { threadId, permissions });
    this.#profile = permissions;
    this.#chosen = pick({ ...this.#chosen, sandbox: undefined });
  }

  async releaseProfile(): Promise<void> {
    const { profile, sandbox = "read-only", threadOnlyProfiles } = this.#configured;
    if (!this.#profile || !threadOnlyProfiles.includes(this.#profile)) return;
    const isStored = profile && !threadOnlyProfiles.includes(profile);
    await this.#connection.request(
      "thread/settings/update",
      {
        threadId: this.#opened.thread.id,
        ...(isStored ? { permissions: profile } : this.#sandboxParams(sandbox)),
      },
      { timeoutMs: TIME.close },
    );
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
    if (!permissions) return;
    try {
      const threadId = this.#opened.thread.id;
      await this.#connection.request("thread/settings/update", { threadId, permissions });
    } catch (error) {
      if (!(error instanceof CodexError && error.message.includes("disallowed by requirements")))
        throw error;
      // `codex exec` does not fail on such a profile either, but uses what the requirements allow.
      this.#configured = { ...this.#configured, profile: undefined };
      if (this.#profile === permissions) this.#profile = undefined;
    }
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
    const named = await this.#effortFor(rest.model ?? this.#opened.model, effort);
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
    const { policies } = this.#configured;
    const profile = this.#profile;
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

  /** The effort to name, if Codex would otherwise use another. */
  async #effortFor(model: string, asked: TurnSettings["effort"]): Promise<string | undefined> {
    // Nothing clears an effort, so going back to the default means naming it.
    if (asked === null && !this.#hasEffort) return undefined;
    const inherited = asked === undefined ? this.#opened.reasoningEffort : undefined;
    if (asked === undefined && !inherited) return undefined;
    const efforts = this.#efforts.get(model) ?? (await effortsOf(this.#connection.request, model));
    this.#efforts.set(model, efforts);
    const wanted = asked ?? inherited ?? this.#configured.effort ?? efforts.byDefault;
    const nearest = nearestEffort(wanted, efforts.supported);
    this.#replacedEffort ||= nearest !== wanted;
    return nearest === inherited && !this.#replacedEffort ? undefined : nearest;
  }
}
