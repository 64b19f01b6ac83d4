import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface FlakyProxy extends AsyncDisposable {
  readonly url: string;
  /** Resets every open connection, on both sides. */
  cut(): void;
  /** Leaves every open connection half-open: it stays up, and what is sent in `direction` is lost. */
  swallow(direction?: "both" | "toServer" | "toClient"): void;
  /** Resets every open connection on the client's side alone. The server goes on believing in it. */
  strand(): void;
  /** New connections wait, unanswered, until the function returned is called. */
  hold(): () => void;
  /** Sends new connections to another server. */
  pointAt(url: string): void;
  close(): Promise<void>;
}

/** A network between a client and a WebSocket server on loopback, which fails on demand. */
export async function flakyProxy(url: string): Promise<FlakyProxy> {
  let target = url;
  const pairs = new Set<{ client: Socket; server: Socket }>();
  const stranded = new WeakSet<Socket>();
  let open: Promise<void> = Promise.resolve();
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({
      host: "127.0.0.1",
      port: Number(new URL(target).port),
      noDelay: true,
    });
    const pair = { client, server };
    pairs.add(pair);
    for (const socket of [client, server])
      socket
        .on("error", () => {})
        .on("close", () => {
          if (stranded.has(server) && !server.destroyed) return;
          pairs.delete(pair);
          client.destroySoon();
          server.destroySoon();
        });
    void open.then(() => client.pipe(server).pipe(client));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  function cut(): void {
    for (const { client, server } of pairs) for (const socket of [client, server]) socket.destroy();
  }
  async function close(): Promise<void> {
    cut();
    await new Promise((resolve) => proxy.close(resolve));
  }
  return {
    url: `ws://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    cut,
    pointAt: (next) => void (target = next),
    swallow(direction = "both") {
      for (const { client, server } of pairs) {
        if (direction !== "toClient") client.unpipe(server).resume();
        if (direction !== "toServer") server.unpipe(client).resume();
      }
    },
    strand() {
      for (const { client, server } of pairs) {
        stranded.add(server.unpipe(client).resume());
        client.unpipe(server).destroy();
      }
    },
    hold() {
      const { promise, resolve } = Promise.withResolvers<void>();
      open = promise;
      return resolve;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
