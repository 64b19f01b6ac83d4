/** Every clock in the client, in milliseconds. None of them bounds a running turn. */
export const TIME = {
  /** One control call, or the handshake. Then it rejects with `timeout`. */
  request: 60_000,
  /** For Codex to confirm an interrupt, which takes it milliseconds. Then the turn fails. */
  stop: 10_000,
  /** For a server to go when asked, which takes it about 20 ms. Then it is killed, or cut off. */
  close: 2_000,
} as const;

/** The pauses between tries. When a list runs out, the last error stands. */
export const RETRY_DELAYS = {
  /** Codex 0.154 exits when another process is creating the same home's database. */
  start: [50, 100, 200, 400, 800],
  /** The server's queue is full. It did not act on the request, so resending is safe. */
  overload: [25, 50, 100, 200, 400, 800, 1600, 3200],
  /** A thread's writer lock outlasts its last turn while that process unloads it or exits. */
  resume: [10, 25, 50, 100, 200, 400, 800, 1600],
} as const;

export const LIMITS = {
  /** Codex leaves some requests unanswered in bursts of several hundred. The rest wait here. */
  requestsInFlight: 64,
  /** One frame from the server. A larger one closes the connection with `limit`. */
  frameLength: 256 * 1024 * 1024,
  /** How much of the server's stderr is kept for an error. */
  stderrLength: 8 * 1024,
} as const;
