import { expect, test } from "vitest";
import { advance, NOT_WAITING } from "./provider-wait.ts";

const LIMITS = { silenceMs: 300_000, unreachableMs: 60_000 };

const on = (method, params = {}) => ({ type: "notification", notification: { method, params } });
const starts = (type, more) => on("item/started", { item: { type, id: type, ...more } });
const ends = (type, more) => on("item/completed", { item: { type, id: type, ...more } });
const usage = (totalTokens) =>
  on("thread/tokenUsage/updated", { tokenUsage: { total: { totalTokens } } });
const retries = (additionalDetails) =>
  on("error", { willRetry: true, error: { message: "Reconnecting...", additionalDetails } });
const hook = (phase) => on(`hook/${phase}`, { run: { id: "hook" } });
const status = (...activeFlags) =>
  on("thread/status/changed", { status: { type: "active", activeFlags } });

const COMMAND = { command: "ls" };
const REFUSED = retries("stream disconnected before completion: Connection refused (os error 111)");
const TIMED_OUT = retries("request timed out");
const FALLS_BACK = on("warning", {
  message: "Falling back from WebSockets to HTTPS transport. request timed out",
});
/** What Codex reports, with its defaults, of a WebSocket whose handshake is never answered. */
const NO_HANDSHAKE = [45, TIMED_OUT, 15, TIMED_OUT, 16, TIMED_OUT, 17, TIMED_OUT, 18, FALLS_BACK];
const IDLE_SSE = retries("stream disconnected before completion: idle timeout waiting for SSE");
const IDLE_SOCKET = retries(
  "stream disconnected before completion: idle timeout waiting for websocket",
);

/**
 * Plays a turn, in which a number is that many seconds and an object with no `type` changes what the
 * checks find from then on. Gives each verdict with its time.
 */
function verdictsOf(steps, limits = LIMITS) {
  const found = { check: "waiting", probe: "reachable", typed: false };
  const verdicts = [];
  let [wait, seconds] = [NOT_WAITING, 0];
  function give(input) {
    const [next, action] = advance(wait, input, limits);
    wait = next;
    if (action?.type === "check") give({ type: "checked", found: found.check });
    else if (action?.type === "probe") give({ type: "probed", found: found.probe });
    else if (action)
      verdicts.push(
        `${action.type === "giveUp" ? action.failure.kind : action.type} at ${seconds}`,
      );
  }
  for (const step of [on("turn/started"), ...steps]) {
    if (typeof step !== "number" && step.type) give(step);
    else if (typeof step !== "number") Object.assign(found, step);
    else
      for (let left = step; left > 0; left--) {
        seconds++;
        give({ type: "tick", ms: 1000, typed: found.typed });
      }
  }
  return verdicts;
}

test.each([
  ["two silences", [9000], ["retry at 300", "timeout at 600"]],
  [
    "a silence on each side of our own retry",
    [300, on("turn/completed", { turn: { status: "interrupted" } }), on("turn/started"), 300],
    ["retry at 300", "timeout at 600"],
  ],
  ["silences with a response between", [400, usage(9), 400], ["retry at 300", "retry at 700"]],
  [
    "silences with only a repeated report between",
    [usage(9), 400, usage(9), 400],
    ["retry at 300", "timeout at 600"],
  ],
  ["silence after a tool", [starts("reasoning"), 500, usage(9), 300], ["retry at 800"]],
  [
    "silence after a reviewer's command, which has no report",
    [starts("agentMessage"), starts("commandExecution", COMMAND), 300],
    ["retry at 300"],
  ],
  [
    "a message that stalls",
    [starts("agentMessage"), { typed: true }, 900, { typed: false }, 300],
    ["retry at 1200"],
  ],
  [
    "Codex's idle limit, twice",
    [starts("reasoning"), 300, IDLE_SSE, starts("reasoning"), 300, IDLE_SSE],
    ["timeout at 600"],
  ],
  ["Codex's idle limit, then ours", [starts("reasoning"), 300, IDLE_SSE, 300], ["timeout at 600"]],
  ["a socket's hidden retry", [starts("reasoning"), 600, IDLE_SOCKET], ["timeout at 600"]],
  [
    "a tool with no item, then silence",
    [{ check: "working" }, 700, { check: "waiting" }, 500],
    ["retry at 1200"],
  ],
  ["silence that may be a poll of a command", [{ check: "unknown" }, 600], ["retry at 600"]],
  ["an outage that Codex reports", [REFUSED, 59, REFUSED, 30, REFUSED], ["connection at 89"]],
  ["an outage that we can confirm", [{ probe: "refused" }, REFUSED, 99], ["connection at 60"]],
  ["an address that drops packets", [{ probe: "noAnswer" }, 99], ["connection at 60"]],
  [
    "no handshake, then silence over HTTP",
    [...NO_HANDSHAKE, 600],
    ["retry at 411", "timeout at 711"],
  ],
  ["no handshake, then no connection", [...NO_HANDSHAKE, 9, TIMED_OUT], ["connection at 120"]],
  ["silence after an outage", [REFUSED, 400], ["retry at 360"]],
  ["a refusal on policy", [retries("Flagged by our usage policy")], ["policy at 0"]],
  ["a refresh that failed", [retries("auth refresh request failed: code=-1")], ["auth at 0"]],
])("%s", (_, steps, verdicts) => expect(verdictsOf(steps)).toEqual(verdicts));

test.each([
  ["long reasoning", [starts("reasoning"), 9000]],
  ["a long call after a message", [starts("agentMessage"), ends("agentMessage"), 9000]],
  [
    "reasoning while a script runs commands",
    [starts("reasoning"), starts("commandExecution", COMMAND), 9000],
  ],
  ["a message whose deltas we do not see", [{ typed: undefined }, starts("agentMessage"), 9000]],
  ["a message with a gap in it", [starts("agentMessage"), { type: "gap" }, 9000]],
  [
    "a slow tool",
    [
      starts("dynamicToolCall", { tool: "slow" }),
      9000,
      ends("dynamicToolCall", { tool: "slow" }),
      299,
    ],
  ],
  ["a tool with no item", [{ check: "working" }, 9000]],
  ["a slow hook", [hook("started"), 9000, hook("completed"), 299]],
  ["a slow person", [status("waitingOnApproval"), 9000, status(), 299]],
  ["many slow responses", [299, usage(1), 299, usage(2), 299]],
  ["a short outage and a slow response", [REFUSED, 50, REFUSED, 250, starts("reasoning"), 9000]],
  ["a provider that only HTTP reaches", [...NO_HANDSHAKE, 20, starts("reasoning"), 9000]],
  ["two short outages", [REFUSED, 50, usage(1), REFUSED, 50, REFUSED]],
  ["a server that takes no further connections", [{ probe: "refused" }, 299]],
  ["one stall after long reasoning", [starts("reasoning"), 900, IDLE_SSE]],
  ["a turn that has ended", [on("turn/completed", { turn: { status: "completed" } }), 9000]],
])("%s is never cut", (_, steps) => expect(verdictsOf(steps)).toEqual([]));

test("a limit that is longer than Codex's own holds", () => {
  const stalls = [starts("reasoning"), 300, IDLE_SSE];
  const limits = { ...LIMITS, silenceMs: 1_000_000 };
  expect(verdictsOf(Array(6).fill(stalls).flat(), limits)).toEqual(["timeout at 1500"]);
});
