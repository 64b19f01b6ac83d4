import { isDeepStrictEqual } from "node:util";
import type { RequestId } from "@codex-harness/protocol";
import type { ServerRequest } from "../rpc/rpc.ts";

interface Entry {
  threadId: string;
  params: unknown;
  answer: Promise<unknown>;
  /** Present while the handler is at work. */
  withdraw: AbortController | undefined;
}

/**
 * The answers to Codex's requests, from the asking until Codex has acted on them. It asks again after
 * a dropped socket, and must then get the same answer, with no tool run or person asked twice.
 */
export class AnswerCache {
  readonly #entries: Map<string, Entry> = new Map();

  once(
    { id, method, params }: ServerRequest,
    threadId: string,
    work: (signal: AbortSignal) => Promise<unknown>,
  ): Promise<unknown> {
    const callId = method === "item/tool/call" && (params as { callId?: string })?.callId;
    const key = callId ? `call ${threadId} ${callId}` : requestKey(id);
    const known = this.#entries.get(key);
    // A yes to one thing must never pass for a yes to another.
    if (known && (callId || isDeepStrictEqual(known.params, params))) return known.answer;
    const withdraw = new AbortController();
    const answer = work(withdraw.signal).finally(() => {
      entry.withdraw = undefined;
      // Nothing will say that Codex is done with a request that belongs to no thread.
      if (!threadId) this.#entries.delete(key);
    });
    const entry: Entry = { threadId, params, answer, withdraw };
    this.#entries.set(key, entry);
    return answer;
  }

  resolved(id: RequestId): void {
    this.#withdraw(requestKey(id));
  }

  /** Neither a call's result nor a yes to it is wanted once it has ended. */
  callEnded(threadId: string, callId: string): void {
    for (const [key, entry] of this.#entries) {
      const about = entry.params as { callId?: string; itemId?: string } | undefined;
      if (entry.threadId === threadId && (about?.callId ?? about?.itemId) === callId)
        this.#withdraw(key);
    }
  }

  /** Those of one thread, or of all. */
  withdrawAll(threadId: string | undefined): void {
    for (const [key, entry] of this.#entries)
      if (threadId === undefined || entry.threadId === threadId) this.#withdraw(key);
  }

  #withdraw(key: string): void {
    this.#entries.get(key)?.withdraw?.abort();
    this.#entries.delete(key);
  }
}

function requestKey(id: RequestId): string {
  return `request ${id}`;
}
