import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { HostSetup, Message, Order } from "./host.ts";

export const HOST_DIED: unique symbol = Symbol("the host died");

export type News = Exclude<Message, { type: "reply" }> | { type: "trouble"; text: string };

/** The conductor's handle on one host, which is started again whenever it is needed. */
export class HostProcess {
  readonly #setup: HostSetup;
  readonly #env: Record<string, string>;
  readonly #onNews: (news: News) => void;
  readonly #waiting: Map<number, (value: unknown) => void> = new Map();
  #child: ChildProcess | undefined;
  #orders: number = 0;

  constructor(setup: HostSetup, env: Record<string, string>, onNews: (news: News) => void) {
    this.#setup = setup;
    this.#env = env;
    this.#onNews = onNews;
  }

  /** Absent from the moment it is killed, so that no fault reaches a server that nobody would clean up after. */
  get pid(): number | undefined {
    return this.#child?.killed ? undefined : this.#child?.pid;
  }

  order<T>(order: Order): Promise<T | typeof HOST_DIED> {
    const id = this.#orders++;
    (this.#child ??= this.#start()).send({ id, order }, () => {});
    return new Promise((resolve) => this.#waiting.set(id, resolve as (value: unknown) => void));
  }

  /** Resolves once it is gone, so that the next order starts another. */
  async kill(): Promise<void> {
    const child = this.#child;
    if (child?.kill("SIGKILL")) await once(child, "close");
  }

  /** Resolves with what still keeps the closed host alive. With nothing, it then exits by itself. */
  async close(): Promise<string[]> {
    const child = this.#child;
    const resources = child && (await this.order<string[]>({ type: "close" }));
    if (!child || !Array.isArray(resources)) return [];
    // Its stderr and its channel to us.
    const left = resources.filter((name) => name !== "PipeWrap");
    const exited = once(child, "exit");
    child.disconnect();
    if (left.length > 0) child.kill("SIGKILL");
    await exited;
    return left;
  }

  #start(): ChildProcess {
    const child = fork(new URL("host-main.ts", import.meta.url), [JSON.stringify(this.#setup)], {
      env: { ...process.env, ...this.#env },
      execArgv: ["--expose-gc"],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    child.stderr?.on("data", (text) =>
      this.#onNews({ type: "trouble", text: `A host wrote: ${text}` }),
    );
    child.on("message", (message: Message) => {
      if (message.type !== "reply") return this.#onNews(message);
      this.#waiting.get(message.id)?.(message.value);
      this.#waiting.delete(message.id);
    });
    child.on("close", (code) => {
      if (code) this.#onNews({ type: "trouble", text: `A host exited with code ${code}.` });
      this.#child = undefined;
      for (const resolve of this.#waiting.values()) resolve(HOST_DIED);
      this.#waiting.clear();
    });
    return child;
  }
}
