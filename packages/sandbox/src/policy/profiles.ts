// Reads Codex's permission profiles, so that one of ours can be built on top without loosening it.
import type { Config, SandboxMode } from "@codex-harness/protocol";

/** Paths and special names such as `:root`, each with its access or with a table of paths below it. */
export type Filesystem = Record<string, string | Record<string, string>>;

export interface Profile {
  extends?: string | undefined;
  filesystem: Filesystem;
  workspace_roots?: Record<string, boolean> | undefined;
  network?: { enabled: boolean } | undefined;
}

/** One line of a profile's `filesystem`. `below` is set if the line is in a table of its own. */
export interface Entry {
  key: string;
  below?: string | undefined;
  access: string;
}

/** A profile with all that it extends. */
export interface FlatProfile {
  entries: Entry[];
  workspaceRoots: string[];
  /** False if a part is defined where we cannot read it, as in managed requirements. */
  isKnown: boolean;
}

export const BUILT_IN_PROFILES: Record<SandboxMode, string> = {
  "read-only": ":read-only",
  "workspace-write": ":workspace",
  "danger-full-access": ":danger-full-access",
};

const WORKSPACE: Filesystem = {
  ":root": "read",
  ":workspace_roots": { ".": "write" },
  ":slash_tmp": "write",
  ":tmpdir": "write",
};
const BUILT_IN_FILESYSTEMS: Map<string, Filesystem> = new Map([
  [":read-only", { ":root": "read" }],
  [":workspace", WORKSPACE],
  [":danger-full-access", { ":root": "write" }],
]);

/** A part that we cannot read is taken to be the workspace sandbox. */
export function flatten(profile: Partial<Profile>, config: Config): FlatProfile {
  const defined = (config.permissions ?? {}) as Record<string, Partial<Profile> | undefined>;
  const chain = [profile];
  let isKnown = true;
  for (let id = profile.extends; id; id = chain[0]?.extends) {
    const builtIn = BUILT_IN_FILESYSTEMS.get(id);
    const parent = builtIn ? { filesystem: builtIn } : defined[id];
    if (parent && !chain.includes(parent)) chain.unshift(parent);
    else {
      chain.unshift({ filesystem: WORKSPACE });
      isKnown = false;
    }
  }
  const entries = new Map(
    chain
      .flatMap(({ filesystem }) => entriesOf(filesystem ?? {}))
      .map((entry) => [`${entry.key}\0${entry.below ?? "."}`, entry]),
  );
  const roots = Object.assign({}, ...chain.map((each) => each.workspace_roots));
  return {
    entries: [...entries.values()],
    workspaceRoots: Object.keys(roots).filter((root) => roots[root]),
    isKnown,
  };
}

export function modeOfProfile(id: string, config: Config): SandboxMode {
  const writes = flatten({ extends: id }, config).entries.filter(
    ({ access }) => access === "write",
  );
  if (writes.length === 0) return "read-only";
  const writesAll = writes.some(({ key, below }) => [":root", "/"].includes(key) && !below);
  return writesAll ? "danger-full-access" : "workspace-write";
}

/** The profile that does what Codex's older `workspace-write` sandbox does under this config. */
export function workspaceProfile({ sandbox_workspace_write: details }: Config): Profile {
  const filesystem: Filesystem = {};
  if (details?.exclude_slash_tmp) filesystem[":slash_tmp"] = "read";
  if (details?.exclude_tmpdir_env_var) filesystem[":tmpdir"] = "read";
  const profile = {
    extends: BUILT_IN_PROFILES["workspace-write"],
    filesystem,
    ...(details?.network_access && { network: { enabled: true } }),
  };
  return withEntries(
    profile,
    (details?.writable_roots ?? []).map((key) => ({ key, access: "write" })),
  );
}

export function withEntries(profile: Profile, entries: Entry[]): Profile {
  const filesystem = { ...profile.filesystem };
  for (const { key, below, access } of entries) {
    const table = filesystem[key];
    const siblings = typeof table === "string" ? { ".": table } : table;
    // Codex takes a path such as `app/[id]` for a glob, unless it heads a table.
    const isPlain = below === undefined && (isDenial({ access }) || !/[*?[\]]/.test(key));
    filesystem[key] = isPlain ? access : { ...siblings, [below ?? "."]: access };
  }
  return { ...profile, filesystem };
}

export function isDenial({ access }: Pick<Entry, "access">): boolean {
  return access !== "read" && access !== "write";
}

function entriesOf(filesystem: Filesystem): Entry[] {
  return Object.entries(filesystem).flatMap(([key, value]): Entry[] => {
    if (typeof value === "string") return [{ key, access: value }];
    // The table also holds `glob_scan_max_depth`, which is a number or null.
    return Object.entries(value ?? {}).map(([below, access]) => ({ key, below, access }));
  });
}
