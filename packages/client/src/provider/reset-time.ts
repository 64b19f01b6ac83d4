// When a spent quota lifts. Codex puts the error's own time only in its message, and reports the
// account's limits apart from it, whichever limit they are about.
import type { RateLimitSnapshot } from "@codex-harness/protocol";

const MINUTE = 60_000;
/** Any two time zones differ by a multiple of this. */
const ZONE_STEP = 15 * MINUTE;

/** Such as "8:24 PM" for today, or "Jan 8th, 2027 3:17 PM", in the time zone of Codex's process. */
const STATED_TIME = /try again at (?:(\w{3} \d+)\w\w, (\d{4}) )?(\d+:\d\d [AP]M)/i;
/** These are not windows of time, so no window says when they lift. */
const NEVER_LIFTS = /quota exceeded|upgrade to plus:|out of credits|spend (cap|limit)|budget/i;

interface Evidence {
  message: string;
  /** The last limits that Codex reported during the turn. */
  limits: RateLimitSnapshot | undefined;
  /** Whether Codex's process is known to be in this process's time zone. */
  sameTimeZone: boolean;
  now: Date;
}

export function resetTimeOf({ message, limits, sameTimeZone, now }: Evidence): number | undefined {
  const spent = [limits?.primary, limits?.secondary].flatMap((window) =>
    window?.resetsAt && window.usedPercent >= 100 ? window.resetsAt * 1000 : [],
  );
  const stated = statedMinute(message, now);
  if (stated === undefined) {
    const isOwn =
      (limits?.limitId ?? "codex") === "codex" ||
      Boolean(limits?.limitName && message.includes(limits.limitName));
    return isOwn && spent.length > 0 && !NEVER_LIFTS.test(message) ? Math.max(...spent) : undefined;
  }
  const exact = spent.find((time) => {
    const offset = Math.abs(time - (time % MINUTE) - stated);
    return sameTimeZone ? offset === 0 : offset % ZONE_STEP === 0 && offset <= 26 * 60 * MINUTE;
  });
  // The message leaves out the seconds. Its minute's last second is never too early.
  return exact ?? (sameTimeZone ? stated + MINUTE - 1000 : undefined);
}

function statedMinute(message: string, now: Date): number | undefined {
  const [, day, year, time] = STATED_TIME.exec(message) ?? [];
  return (
    (time && Date.parse(`${day ? `${day} ${year}` : now.toDateString()} ${time}`)) || undefined
  );
}
