// Turns one connection's frames into entries, and works out which thread each belongs to.
import type { WireFrame } from "@codex-harness/client";
import type { TrajectoryEntry } from "./entry.ts";
import { type Message, trimFrame } from "./trim-frame.ts";

/** Requests that never get an answer are forgotten past this many. */
const MAX_OPEN_REQUESTS = 1024;
/** Takes the place of a thread id for frames that belong to no thread. */
const NO_THREAD = "connection";

interface OpenRequest {
  method: string;
  threadId: string | undefined;
  /** The entry of a `thread/start`, which waits for the reply to name its thread. */
  deferred: TrajectoryEntry | undefined;
}

export function wireTap(
  add: (threadId: string, entry: TrajectoryEntry) => void,
  withholdsResults: () => boolean,
): (frame: WireFrame) => void {
  const requests = new Map<string, OpenRequest>();
  let streamingMethod: string | undefined;
  return (frame) => {
    const { direction: type, time } = frame;
    // Of a run of deltas only the first is kept, for its time. The item has their text, and a
    // secret that straddles two of them could not be masked.
    if (streamingMethod !== undefined && frame.method === streamingMethod) return;
    const isDelta = frame.method !== undefined && /delta$/i.test(frame.method);
    streamingMethod = isDelta ? frame.method : undefined;
    const message = (frame.message ?? {}) as Message;
    if (isDelta) delete message.params?.delta;

    // Each side numbers its own requests, so an id alone does not identify one.
    const isOurRequest = (type === "sent") === Boolean(frame.method);
    const key = `${isOurRequest} ${message.id}`;
    const request = frame.method ? undefined : requests.get(key);
    const method = frame.method ?? request?.method ?? "";
    const threadId = message.params?.threadId ?? request?.threadId ?? message.result?.thread?.id;
    const entry = { time, type, method, message: trimFrame(message, method, withholdsResults()) };
    const deferred = frame.method === "thread/start" ? entry : undefined;
    if (frame.method && message.id !== undefined) requests.set(key, { method, threadId, deferred });
    else if (request) requests.delete(key);
    if (requests.size > MAX_OPEN_REQUESTS) requests.delete(requests.keys().next().value ?? "");

    if (request?.deferred) add(threadId ?? NO_THREAD, request.deferred);
    if (!deferred) add(threadId ?? NO_THREAD, entry);
  };
}
