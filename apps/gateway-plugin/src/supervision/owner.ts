// The gateway lets any operator who may read list a catalogue. These threads are the owner's own work.
import { getPluginRuntimeGatewayRequestScope } from "openclaw/plugin-sdk/plugin-runtime";

export const OWNER_ONLY = "Only the owner (scope operator.admin) may use the Codex catalogue.";

export function isOwner(scopes: readonly string[] | undefined): boolean {
  return scopes?.includes("operator.admin") === true;
}

/** The gateway gives most catalogue calls no caller, so it is read from the request in progress. */
export function requireOwner(): void {
  if (!isOwner(getPluginRuntimeGatewayRequestScope()?.client?.connect.scopes))
    throw new Error(OWNER_ONLY);
}
