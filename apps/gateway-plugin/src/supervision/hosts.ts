// The catalogue's list: a page from each machine, none waiting for or hiding another.
import { CodexError } from "@codex-harness/client";
import type { Supervisor } from "@codex-harness/harness";
import {
  type HostPage,
  pageOrFailure,
  type ThreadQuery,
  type ThreadSummary,
} from "@codex-harness/supervision";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import type {
  SessionCatalogHost,
  SessionCatalogProvider,
  SessionCatalogSession,
} from "openclaw/plugin-sdk/session-catalog";
import { defined } from "../sdk.ts";
import { LIST_COMMAND, listOnNode } from "./nodes.ts";

export const LOCAL_HOST = "gateway:local";

type ListParams = Parameters<SessionCatalogProvider["list"]>[0];
type Identity = Omit<SessionCatalogHost, "sessions">;
type Actions = Pick<SessionCatalogSession, "canContinue" | "canArchive" | "sessionKey">;

export interface LocalThreads {
  list(query: ThreadQuery, signal: AbortSignal): ReturnType<Supervisor["list"]>;
  actionsOn(thread: ThreadSummary): Actions;
}

const METADATA_ONLY = (): Actions => ({ canContinue: false, canArchive: false });

export async function listHosts(
  api: OpenClawPluginApi,
  supervision: Supervisor,
  local: LocalThreads,
  params: ListParams,
): Promise<SessionCatalogHost[]> {
  const { search, limitPerHost: limit, hostIds, cursors, signal, onHost } = params;
  async function listHost(
    identity: Identity,
    list: (query: ThreadQuery) => Promise<HostPage>,
    actionsOn: LocalThreads["actionsOn"] = METADATA_ONLY,
  ): Promise<SessionCatalogHost[]> {
    if (hostIds && !hostIds.includes(identity.hostId)) return [];
    const cursor = cursors?.[identity.hostId];
    const { threads, nextCursor, error } = await list({ search, limit, cursor });
    const host = {
      ...identity,
      connected: identity.connected && error?.kind !== "connection",
      sessions: threads.map((thread) => ({ ...rowOf(thread), ...actionsOn(thread) })),
      ...defined({ nextCursor, error: error && { code: error.kind, message: error.message } }),
    };
    onHost?.(host);
    return [host];
  }

  async function listNodes(): Promise<SessionCatalogHost[]> {
    const { nodes } = await (params.listNodes?.() ?? api.runtime.nodes.list());
    const hosts = nodes
      .filter(({ commands }) => commands?.includes(LIST_COMMAND))
      .map(({ nodeId, displayName: label = nodeId, connected = false }) =>
        listHost({ hostId: `node:${nodeId}`, label, kind: "node", nodeId, connected }, (query) =>
          pageOrFailure(
            async (wanted) => {
              if (!connected) throw new CodexError("connection", `The node ${label} is offline.`);
              return listOnNode(api, nodeId, query, wanted);
            },
            { signal },
          ),
        ),
      );
    return (await Promise.all(hosts)).flat();
  }

  const reached = { kind: "gateway", connected: true } as const;
  const hosts = await Promise.all([
    listHost(
      { hostId: LOCAL_HOST, label: "This gateway", ...reached },
      (query) => pageOrFailure((wanted) => local.list(query, wanted), { signal }),
      local.actionsOn,
    ),
    ...supervision.remotes.map((name) =>
      listHost({ hostId: `remote:${name}`, label: name, ...reached }, (query) =>
        supervision.listRemote(name, query, signal),
      ),
    ),
    listNodes().catch((error: unknown) =>
      listHost({ hostId: "nodes", label: "Paired nodes", kind: "node", connected: false }, () =>
        pageOrFailure(() => Promise.reject(error), { signal }),
      ),
    ),
  ]);
  return hosts.flat();
}

function rowOf(thread: ThreadSummary): Omit<SessionCatalogSession, keyof Actions> {
  const { id, title, status, source, cwd, gitBranch, modelProvider, createdAt, updatedAt } = thread;
  return {
    threadId: id,
    name: title,
    archived: false,
    ...defined({ status, source, cwd, gitBranch, modelProvider, createdAt, updatedAt }),
  };
}
