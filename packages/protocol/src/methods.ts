import type { ClientRequests, ServerNotifications, ServerRequests } from "./generated/types.ts";

export type RequestMethod = keyof ClientRequests;
export type ParamsOf<M extends RequestMethod> = ClientRequests[M]["params"];
export type ResultOf<M extends RequestMethod> = ClientRequests[M]["result"];

export type ServerRequestMethod = keyof ServerRequests;
export type NotificationMethod = keyof ServerNotifications;

/** Any notification from Codex. Narrow it by `method`; a newer Codex may send others. */
export type ServerNotification = {
  [M in NotificationMethod]: { method: M; params: ServerNotifications[M] };
}[NotificationMethod];
