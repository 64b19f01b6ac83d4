import { connect } from "node:net";

/**
 * Opens a connection and closes it, sending nothing. Over HTTP, Codex tries an address that drops
 * its packets for two and a half minutes before it says a word.
 */
export function probe(
  { hostname, port, protocol }: URL,
  timeoutMs: number,
): Promise<"reachable" | "refused" | "noAnswer"> {
  const socket = connect({
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port || (protocol === "http:" ? 80 : 443)),
    timeout: timeoutMs,
  }).unref();
  return new Promise<"reachable" | "refused" | "noAnswer">((resolve) =>
    socket
      .on("connect", () => resolve("reachable"))
      .on("error", () => resolve("refused"))
      .on("timeout", () => resolve("noAnswer")),
  ).finally(() => socket.destroy());
}
