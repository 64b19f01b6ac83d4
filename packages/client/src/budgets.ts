/** Every clock in the client, in milliseconds. None of them ends a turn that is making progress. */
export const TIME = {
  /** One control call, or the handshake. Then it rejects with `timeout`. */
  request: 60_000,
  /** For Codex to confirm an interrupt, which takes it milliseconds. Then the turn fails. */
  stop: 10_000,
  /** For a server to go when asked. It gives its MCP servers 2 s of that. Then it is killed, or cut off. */
  close: 3_000,
  /** For MCP servers to exit before their server is closed, and for shells to follow one that crashed. */
  helpers: 200,
  /** For a silent server with work open to answer a probe. Then its connection counts as lost. */
  liveness: 30_000,
  /** To learn what became of a turn after a lost connection. Then the turn fails, its fate unknown. */
  recovery: 15_000,
  /** For an idle thread that has lost its client to unload, which takes Codex a second. Then another client has it. */
  unload: 2_000,
  /** For a provider that took a request to send something. Then it is asked again, once. */
  silence: 300_000,
  /** For a provider that cannot be connected to. The next attempt that fails ends the turn. */
  unreachable: 60_000,
  /** The most that one step of those two clocks may be. */
  providerTick: 3_000,
  /** The most that our own attempt to connect to the provider may take. */
  providerProbe: 10_000,
  /** Codex pauses for up to this long between attempts to connect, which is no silence. */
  longestRetryPause: 60_000,
  /** The model can wait this long on a command, with no item to say so. */
  longestCommandPoll: 300_000,
  /** A turn that has been quiet for this long says again what it waits on. */
  reminder: 10_000,
  /** A server that lived this long was not crashing in a loop, so the next one starts at once. */
  stable: 10_000,
  /** A ChatGPT token this close to its expiry is refreshed before a turn. */
  tokenMargin: 5 * 60_000,
  /** How long the turn waits for that. Then it starts on the old token, and the refresh goes on. */
  renewal: 10_000,
  /** A refresh that failed is not tried again for this long, though Codex asks with each retry. */
  failedRefresh: 5_000,
  /** Codex waits 10 s for a token that it asked for. One this slow is also given to it as a login. */
  lateToken: 9_000,
} as const;

/** The pauses between tries. When a list runs out, the last error stands. */
export const RETRY_DELAYS = {
  /** Codex 0.154 exits when another process is creating the same home's database. */
  start: [50, 100, 200, 400, 800],
  /** The server's queue is full. It did not act on the request, so resending is safe. */
  overload: [25, 50, 100, 200, 400, 800, 1600, 3200],
  /** A thread's writer lock outlasts its last turn while it unloads, by 2 s if it has MCP servers. */
  resume: [10, 25, 50, 100, 200, 400, 800, 800, 1000, 1000],
  /** Dialling again after a socket dropped in mid-turn. */
  redial: [100, 250, 500, 1000, 2000, 4000],
  /** A thread's status and its stored turns disagree while a turn is just starting or ending. */
  snapshot: [25, 50, 100, 200, 400, 800],
  /** Before the next server, by how many have died young in a row. The last pause repeats. */
  restart: [0, 100, 250, 500, 1000, 2000, 4000],
} as const;

const MIB = 1024 * 1024;

export const LIMITS = {
  /** Codex leaves some requests unanswered in bursts of several hundred. The rest wait here. */
  requestsInFlight: 64,
  /** How many may wait. One more rejects with `limit`. */
  requestsWaiting: 10_000,
  /** Turns asked for on one thread and not yet ended. One more fails with `limit`. */
  turnsWaiting: 1_000,
  /** On a shared server, for how many of the latest turns we remember whose they are. */
  turnsRemembered: 10_000,
  /** One frame from the server. A larger one closes the connection with `limit`. */
  frameLength: 256 * MIB,
  /** One frame to the server, which hangs up on a WebSocket message of 64 MiB. A larger one is not sent. */
  sentBytes: 60 * MIB,
  /** Codex also hangs up on a WebSocket fragment of 16 MiB. */
  fragmentBytes: 8 * MIB,
  /** How much of a turn's log is kept whole. Older entries lose their tool output and progress. */
  logLength: 16 * MIB,
  /** How much of the server's stderr is kept for an error. */
  stderrLength: 8 * 1024,
} as const;

export function inMiB(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
