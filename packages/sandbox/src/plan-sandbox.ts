// Decides what a turn runs under: its policy, and a permission profile of ours if that policy would
// let a command change what governs later turns.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type ChosenPolicy,
  choosePolicy,
  configuredProfile,
  type WantedPolicy,
} from "./policy/choose-policy.ts";
import { ruleFiles } from "./setup/command-rules.ts";
import { type CodexSetup, folderOf } from "./setup/read-setup.ts";
import { FolderListings } from "./files/folder-listings.ts";
import { linkedGitFolders } from "./files/git-folders.ts";
import { type Link, LinkResolver } from "./files/links.ts";
import {
  findRepositories,
  type NestedRepositories,
  SEARCH_LIMITS,
} from "./files/nested-repositories.ts";
import {
  flatten,
  isDenial,
  modeOfProfile,
  type Profile,
  withEntries,
  workspaceProfile,
} from "./policy/profiles.ts";
import { protectPaths } from "./protection/protect-paths.ts";
import { WritablePaths } from "./protection/writable-paths.ts";

export interface SandboxRequest extends WantedPolicy {
  /** Absolute paths of files and folders that commands may read and not write. They need not exist. */
  protectedPaths?: readonly string[] | undefined;
}

export interface SandboxPlan {
  policy: ChosenPolicy;
  /** Codex takes a profile only when it loads the thread. The id is a digest of the definition. */
  ownProfile?: { id: string; definition: Profile } | undefined;
  /** The governing paths that only `ownProfile` keeps a command from changing. */
  exposed: string[];
  links: Link[];
  repositories?: NestedRepositories | undefined;
  notices: string[];
}

/** What a plan may reuse from an earlier one for the same thread. */
export interface Earlier {
  listings?: FolderListings | undefined;
  /** These stand in for a new search. */
  repositories?: NestedRepositories | undefined;
}

export function planSandbox(
  request: SandboxRequest,
  setup: CodexSetup,
  { listings = new FolderListings(), repositories }: Earlier = {},
): SandboxPlan {
  const policy = choosePolicy(request, setup);
  const plan: SandboxPlan = {
    policy,
    exposed: [],
    links: [],
    notices: [...setup.ignoredConfigs, ...policy.notices],
  };
  if (policy.sandbox === "read-only") return withReadOnlyCopy(plan, setup);
  if (policy.sandbox === "danger-full-access" || !setup.isLocal) return plan;

  const base = policy.profile ? { extends: policy.profile, filesystem: {} } : namedProfile(setup);
  const resolver = new LinkResolver();
  const writable = new WritablePaths(flatten(base, setup.config), setup, resolver);
  const governingPaths = [...(request.protectedPaths ?? []), ...codexPaths(setup)];
  const governing = protectPaths(governingPaths, writable, resolver);
  const cwd = resolver.resolve(setup.cwd).path;
  const found = repositories ?? findRepositories(cwd, writable, listings);
  const linked = [join(cwd, ".git"), ...found.gitPaths].flatMap(linkedGitFolders);
  const nested = protectPaths([...found.gitPaths, ...linked], writable, resolver);
  if (governing.exposed.includes(cwd))
    plan.notices.push(`The working folder ${cwd} governs this session, so it is read-only.`);
  if (!found.isComplete)
    plan.notices.push(
      `The sandbox protects the .git of at most ${SEARCH_LIMITS.repositories} repositories below ${cwd}, and searches at most ${SEARCH_LIMITS.folders} folders for them. There are more, so a command may be able to change the hooks of some. Work in a folder further down to avoid that.`,
    );
  const entries = [...governing.entries, ...nested.entries];
  return {
    ...plan,
    ownProfile: entries.length > 0 ? withId(withEntries(base, entries)) : undefined,
    exposed: governing.exposed,
    links: [...governing.links, ...nested.links],
    repositories: found,
  };
}

function withId(definition: Profile): SandboxPlan["ownProfile"] {
  return { id: `harness-${hash("sha256", JSON.stringify(definition)).slice(0, 12)}`, definition };
}

/** A sandbox that the user names replaces their profile, but what that denies stays denied. */
function namedProfile(setup: CodexSetup): Profile {
  const theirs = flatten({ extends: configuredProfile(setup) }, setup.config);
  return withEntries(workspaceProfile(setup.config), theirs.entries.filter(isDenial));
}

function withReadOnlyCopy(plan: SandboxPlan, { config }: CodexSetup): SandboxPlan {
  const { profile } = plan.policy;
  if (!profile || modeOfProfile(profile, config) === "read-only") return plan;
  const { entries, isKnown } = flatten({ extends: profile }, config);
  const copy = withEntries(
    { extends: profile, filesystem: {}, network: { enabled: false } },
    entries.filter(({ access }) => access === "write").map((each) => ({ ...each, access: "read" })),
  );
  const policy = { ...plan.policy, profile: undefined };
  return { ...plan, policy, ownProfile: isKnown ? withId(copy) : undefined };
}

/** Codex's home and config. Files are named singly as well, since they are often links into a repository. */
function codexPaths(setup: CodexSetup): string[] {
  const folders = setup.layers.flatMap((layer) => folderOf(layer) ?? []);
  const existing = folders.filter((folder) => existsSync(folder));
  const inFolders = existing.flatMap((folder) =>
    ["config.toml", "hooks.json", "rules", ".env"].map((name) => join(folder, name)),
  );
  const present = inFolders.filter((path) => existsSync(path));
  return [setup.codexHome, ...existing, ...present, ...ruleFiles(setup)];
}
