import type {
  Codex,
  ConnectOptions,
  RequestOptions,
  Thread,
  ThreadOptions,
} from "@codex-harness/client";
import { applySandbox } from "./apply-sandbox.ts";
import { FolderListings } from "./files/folder-listings.ts";
import { type Link, linksAsTheyAre, restoreLinks } from "./files/links.ts";
import { planSandbox, type SandboxPlan, type SandboxRequest } from "./plan-sandbox.ts";
import type { ChosenPolicy } from "./policy/choose-policy.ts";
import { requireWorkingRules } from "./setup/command-rules.ts";
import { type CodexSetup, readSetup } from "./setup/read-setup.ts";

export interface PrepareOptions extends RequestOptions {
  /** The thread's working folder. */
  cwd: string;
  /** An ephemeral thread would not survive a reload, so it keeps the repositories that it began with. */
  ephemeral?: boolean | undefined;
  /** What `codex` was connected with, unless that was the defaults. */
  connection?: ConnectOptions | undefined;
}

/**
 * Reads Codex's config and managed requirements, and settles what a thread in `cwd` runs under. It
 * rejects with the kind `policy` if they forbid the request, or if a file of command rules is broken.
 */
export async function prepareSandbox(
  codex: Codex,
  request: SandboxRequest,
  { cwd, ephemeral = false, connection = {}, signal }: PrepareOptions,
): Promise<ThreadSandbox> {
  const setup = await readSetup(codex, { cwd, env: connection.env, signal });
  const sandbox = new ThreadSandbox(setup, request, ephemeral);
  await requireWorkingRules(codex, setup, { ...connection, signal });
  return sandbox;
}

/** One thread's sandbox, from when the thread is loaded until it is closed. */
export class ThreadSandbox {
  readonly #setup: CodexSetup;
  readonly #loaded: SandboxPlan;
  readonly #ephemeral: boolean;
  readonly #listings: FolderListings = new FolderListings();
  #current: SandboxPlan;
  #linksAtStart: Link[] = [];

  constructor(setup: CodexSetup, request: SandboxRequest, ephemeral: boolean) {
    this.#setup = setup;
    this.#loaded = planSandbox(request, setup, { listings: this.#listings });
    this.#current = this.#loaded;
    this.#ephemeral = ephemeral;
  }

  /** What was settled between the request and Codex's own set-up. */
  get policy(): Pick<ChosenPolicy, "sandbox" | "approvalPolicy" | "approvalsReviewer"> {
    return this.#current.policy;
  }

  /** `options` with the folder and the sandbox added, for starting or resuming the thread. */
  threadOptions<Options extends ThreadOptions>(options?: Options): Options & { cwd: string } {
    const { policy, ownProfile } = this.#loaded;
    const { sandbox, approvalPolicy, approvalsReviewer } = policy;
    const { cwd, config, requirements } = this.#setup;
    const profileConfig = ownProfile && {
      [`permissions.${ownProfile.id}`]: ownProfile.definition,
      // Codex reads its config again for a ChatGPT login and for MCP servers, and then fails on
      // profiles without a default. Each turn names the real one.
      default_permissions:
        config.default_permissions ?? requirements.defaultPermissions ?? ":read-only",
    };
    return {
      ...(options as Options),
      cwd,
      sandbox,
      approvalPolicy,
      approvalsReviewer,
      config: { ...options?.config, ...profileConfig },
    };
  }

  /**
   * Plans a later turn, from the files as they are now. If the loaded thread can run it, the next
   * `apply` uses that plan. If not, close the thread, and load it again under a new sandbox.
   */
  stillFits(request: SandboxRequest): boolean {
    const repositories = this.#ephemeral ? this.#loaded.repositories : undefined;
    let plan: SandboxPlan;
    try {
      plan = planSandbox(request, this.#setup, { listings: this.#listings, repositories });
    } catch {
      // Preparing again reads the requirements anew, and reports the error if it still stands.
      return false;
    }
    // Codex takes a profile's definition only when it loads the thread.
    if (plan.ownProfile && plan.ownProfile.id !== this.#loaded.ownProfile?.id) return false;
    this.#current = plan;
    return true;
  }

  /** Call it before each turn. It resolves with notices for the user, the same ones every time. */
  apply(thread: Thread): Promise<string[]> {
    // The plan may be an earlier turn's, and the user is free to change a link between turns.
    this.#linksAtStart = linksAsTheyAre(this.#current.links);
    return applySandbox(thread, this.#current, this.#setup);
  }

  /** Call it after each turn. It puts back the links to protected paths, and returns a notice for each that had changed. */
  restore(): string[] {
    return restoreLinks(this.#linksAtStart.splice(0));
  }
}
