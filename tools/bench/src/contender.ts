/** The app-server that a contender starts. */
export interface Target {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

/** One way of running turns, with a thread already open. */
export interface Contender extends AsyncDisposable {
  /** Resolves with the text that was streamed. */
  turn(prompt: string): Promise<string>;
}

/** The reply that every thread gave, or else all of them, which no workload accepts. */
export async function commonReply(replies: Promise<string>[]): Promise<string> {
  const [first = "", ...rest] = await Promise.all(replies);
  return rest.every((reply) => reply === first) ? first : [first, ...rest].join();
}
