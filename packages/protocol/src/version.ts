/** The oldest Codex whose behaviour has been checked. */
export const MINIMUM_CODEX_VERSION: string = "0.154.0";

const VERSION = /(\d+)\.(\d+)\.(\d+)(-[\w.-]+)?/;

/** Reads the version from the `userAgent` of `initialize`, the only place where Codex gives it. */
export function versionFromUserAgent(userAgent: unknown): string | undefined {
  if (typeof userAgent !== "string") return undefined;
  // The client's own name comes first and may hold slashes; the platform follows in brackets.
  return new RegExp(`/(${VERSION.source})(?:\\+\\S+)?(?: |$)`).exec(
    userAgent.replace(/ \(.*/, ""),
  )?.[1];
}

/** Whether `version` is the release `minimum` or later. A pre-release comes before its release. */
export function isAtLeast(version: string, minimum: string): boolean {
  const [have, need] = [VERSION.exec(version), VERSION.exec(minimum)];
  if (!have || !need) return false;
  const gap = [1, 2, 3].map((part) => Number(have[part]) - Number(need[part])).find(Boolean);
  return gap === undefined ? !have[4] : gap > 0;
}
