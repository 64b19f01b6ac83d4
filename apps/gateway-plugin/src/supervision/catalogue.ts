// Supervision, as the gateway's session catalogue.
import type { Supervisor } from "@codex-harness/harness";
import type { Message } from "@codex-harness/supervision";
import { resolveSessionAgentId } from "openclaw/plugin-sdk/agent-scope-runtime";
import type { OpenClawConfig, OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import type {
  SessionCatalogProvider,
  SessionCatalogTranscriptItem,
} from "openclaw/plugin-sdk/session-catalog";
import { codexHomeOf } from "../codex-home.ts";
import { defined } from "../sdk.ts";
import { sharedHarness } from "../shared-harness.ts";
import { continueThread } from "./branch-chat.ts";
import { branchKey } from "../branch-key.ts";
import { loadBranchModels } from "./branch-ownership.ts";
import { listHosts, LOCAL_HOST, type LocalThreads } from "./hosts.ts";
import { registerNodeCommand } from "./nodes.ts";
import { requireOwner } from "./owner.ts";

interface Call {
  agentId?: string;
  allowProcessHomeFallback?: boolean;
  hostId?: string;
}

interface Local {
  supervision: Supervisor;
  agentId: string;
  agentHome: string;
}

interface Written {
  supervision?: { enabled?: boolean };
  appServer?: { url?: string; homeScope?: string };
}

/** A page must fit in one of the gateway's frames. */
const LONGEST_TEXT = 50_000;

/** Adds nothing unless `supervision.enabled` is set. */
export function registerSupervision(api: OpenClawPluginApi): void {
  if ((api.pluginConfig as Written | undefined)?.supervision?.enabled !== true) return;
  api.registerService({
    id: `${api.id}-branches`,
    start: () => loadBranchModels(api, () => sharedHarness(api)),
  });
  api.registerSessionCatalog(catalogue(api));
  registerNodeCommand(api);
}

function catalogue(api: OpenClawPluginApi): SessionCatalogProvider {
  return {
    id: "codex",
    label: "Codex",
    supportsProcessHomeIsolation: true,
    async list(call) {
      requireOwner();
      const { supervision } = sharedHarness(api);
      const threads: LocalThreads = {
        list: async (query, signal) => supervision.list(query, { ...local(api, call), signal }),
        actionsOn: await actions(supervision, agentOf(api, call)),
      };
      return listHosts(api, supervision, threads, call);
    },
    async read(call) {
      const { supervision, agentHome } = local(api, call);
      const { hostId, threadId, cursor, limit } = call;
      // The gateway counts messages, and Codex pages by turns, most of which have two.
      const query = { cursor, limit: limit && Math.ceil(limit / 2) };
      const { thread, messages, nextCursor } = await supervision.read(threadId, query, {
        agentHome,
      });
      const items = messages.map(itemOf).toReversed();
      return { hostId, threadId, label: thread.title, items, ...defined({ nextCursor }) };
    },
    async continueSession(call) {
      const { supervision, ...agent } = local(api, call);
      const { threadId } = call;
      const own = (await supervision.branches()).find((branch) => branch.threadId === threadId);
      return {
        sessionKey:
          own?.session ?? (await continueThread(api, supervision, { ...agent, threadId })),
      };
    },
    async archive(call) {
      const { supervision, agentHome } = local(api, call);
      await supervision.archive(call.threadId, { confirmed: call.confirmNoOtherRunner, agentHome });
      return { ok: true };
    },
  };
}

/** What a call needs to reach this machine's threads. Throws unless it may. */
function local(api: OpenClawPluginApi, call: Call): Local {
  requireOwner();
  const { hostId = LOCAL_HOST, allowProcessHomeFallback } = call;
  if (hostId !== LOCAL_HOST)
    throw new Error("Another machine's threads are only listed. Open this one on that machine.");
  const { url, homeScope } = (api.pluginConfig as Written).appServer ?? {};
  if (allowProcessHomeFallback === false && !(url ?? homeScope ?? process.env.CODEX_HOME)) {
    throw new Error(
      `This gateway has a profile or state folder of its own, so it does not look in ~/.codex unasked. Set plugins.entries.${api.id}.config.appServer.homeScope to "user", or start it with CODEX_HOME.`,
    );
  }
  const agentId = agentOf(api, call);
  const config = api.runtime.config.current() as OpenClawConfig;
  const agentHome = codexHomeOf(api.runtime.agent.resolveAgentDir(config, agentId));
  return { supervision: sharedHarness(api).supervision, agentId, agentHome };
}

function agentOf(api: OpenClawPluginApi, { agentId }: Call): string {
  return (
    agentId ?? resolveSessionAgentId({ config: api.runtime.config.current() as OpenClawConfig })
  );
}

async function actions(
  supervision: Supervisor,
  agentId: string,
): Promise<LocalThreads["actionsOn"]> {
  const users = await supervision.usersOfThreads();
  const chats = new Map<string | undefined, string>();
  for (const { session, sourceThreadId, threadId, ready } of await supervision.branches()) {
    if (!ready || session !== branchKey(agentId, sourceThreadId)) continue;
    chats.set(sourceThreadId, session).set(threadId, session);
  }
  return ({ id, status }) => ({
    canContinue: chats.has(id) || status !== "active",
    canArchive: !users.has(id) && status !== "active",
    ...defined({ sessionKey: chats.get(id) }),
  });
}

function itemOf({ id, role, text, time }: Message): SessionCatalogTranscriptItem {
  return {
    id,
    type: role === "user" ? "userMessage" : "agentMessage",
    text: text.slice(0, LONGEST_TEXT).toWellFormed(),
    truncated: text.length > LONGEST_TEXT,
    timestamp: new Date(time).toISOString(),
  };
}
