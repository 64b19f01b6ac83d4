// The gateway hands a turn its model, credential and policy. Other work must look them up, and
// arrive at the same, or it would meet another app-server or another thread.
import type { Credential } from "@codex-harness/client";
import type { Host, SessionRequest } from "@codex-harness/harness";
import {
  prepareAgentRuntimeAuth,
  resolveUserPath,
} from "openclaw/plugin-sdk/agent-harness-runtime";
import {
  ensureAuthProfileStore,
  resolveApiKeyForProvider,
} from "openclaw/plugin-sdk/agent-runtime";
import { resolveSessionAgentId } from "openclaw/plugin-sdk/agent-scope-runtime";
import { resolveSessionModelRef } from "openclaw/plugin-sdk/model-session-runtime";
import type { OpenClawConfig, OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { isIncognitoSessionKey } from "openclaw/plugin-sdk/routing";
import { codexHomeOf } from "./codex-home.ts";
import { credentialOf } from "./credential.ts";
import { limitsOf } from "./limits.ts";
import { protectedPathsOf } from "./protected-paths.ts";
import { hooksOutsideTurn } from "./outside-hooks.ts";
import { type SessionIdentity, sessionName } from "./session-name.ts";
import { isBranchKey } from "./branch-key.ts";
import { gatewayTranscript } from "./transcript.ts";
import { searchRulesOf } from "./web-search.ts";

type Sessions = OpenClawPluginApi["runtime"]["agent"]["session"];
type SessionEntry = NonNullable<ReturnType<Sessions["getSessionEntry"]>>;

export interface GatewayAgent {
  config: OpenClawConfig;
  agentId: string;
}

export interface GatewaySession extends GatewayAgent {
  sessionKey: string;
  sessionTarget: { agentId: string; sessionId: string; sessionKey: string; storePath: string };
  entry: SessionEntry;
}

interface AuthChoice {
  modelId: string;
  profile?: string | undefined;
  /** A profile that the `user` chose is the only one tried. */
  source?: SessionEntry["authProfileOverrideSource"];
}

const PROVIDER = "openai";

/** The exec mode that the gateway gives a turn in each of a session's permission modes. */
const EXEC_MODES = {
  "read-only": "deny",
  guarded: "ask",
  workspace: "auto",
  full: "full",
} as const;

/** Reads the session as the gateway has it now. */
export function findSession(
  { runtime }: OpenClawPluginApi,
  config: OpenClawConfig,
  identity: SessionIdentity & { sessionTarget?: { storePath?: string } | undefined },
): GatewaySession {
  const { sessionKey } = identity;
  if (!sessionKey) throw new Error("The gateway did not say which session this is.");
  const agentId = identity.agentId ?? resolveSessionAgentId({ config, sessionKey });
  const storePath =
    identity.sessionTarget?.storePath ??
    runtime.agent.session.resolveStorePath(config.session?.store, { agentId });
  const where = { agentId, sessionKey, storePath };
  const entry = runtime.agent.session.getSessionEntry({ ...where, readConsistency: "latest" });
  if (!entry) throw new Error("This session has not begun. Send it a message first.");
  const sessionTarget = { ...where, sessionId: entry.sessionId };
  return { config, agentId, sessionKey, sessionTarget, entry };
}

export async function outsideTurn(
  api: OpenClawPluginApi,
  session: GatewaySession,
): Promise<{ host: Host; request: SessionRequest }> {
  const { config, agentId, entry } = session;
  const { provider, model } = resolveSessionModelRef(config, entry, agentId);
  const configured = config.agents?.entries?.[agentId]?.cwd ?? config.agents?.defaults?.cwd;
  const cwd =
    entry.spawnedCwd ??
    (configured ? resolveUserPath(configured) : undefined) ??
    entry.spawnedWorkspaceDir ??
    api.runtime.agent.resolveAgentWorkspaceDir(config, agentId);
  return {
    host: {
      ...(await hostOfAgent(api, session, entry)),
      ephemeral: isIncognitoSessionKey(session.sessionKey),
      hooks: hooksOutsideTurn(session, cwd),
      transcript: gatewayTranscript({ ...session, workspaceDir: cwd, refills: true }),
    },
    request: {
      session: sessionName(session),
      generation: entry.lifecycleRevision ?? entry.sessionId,
      model: provider === PROVIDER ? model : undefined,
      modelLocked: isBranchKey(session.sessionKey),
      cwd,
    },
  };
}

/** An agent's Codex home, credential and limits. A session's `entry` may have its own of the last two. */
export async function hostOfAgent(
  api: OpenClawPluginApi,
  agent: GatewayAgent,
  entry?: SessionEntry,
  choice: AuthChoice = choiceOf(agent, entry),
): Promise<Host> {
  const { config, agentId } = agent;
  const agentDir = api.runtime.agent.resolveAgentDir(config, agentId);
  const permissionMode = entry?.permissionMode;
  const execOverrides = permissionMode && { mode: EXEC_MODES[permissionMode] };
  const { codex: webSearch } = searchRulesOf({ config, toolOverrides: entry?.toolOverrides });
  return {
    limits: {
      ...limitsOf({ config, agentId, permissionMode, execOverrides }),
      webSearch: webSearch !== undefined,
    },
    protectedPaths: protectedPathsOf(
      config,
      api.runtime.agent.resolveAgentWorkspaceDir(config, agentId),
    ),
    webSearch,
    credential: await chooseCredential(agent, agentDir, choice),
    agentHome: codexHomeOf(agentDir),
  };
}

function choiceOf({ config, agentId }: GatewayAgent, entry: SessionEntry | undefined): AuthChoice {
  const { provider, model: modelId } = resolveSessionModelRef(config, entry, agentId);
  if (provider !== PROVIDER) return { modelId };
  return { modelId, profile: entry?.authProfileOverride, source: entry?.authProfileOverrideSource };
}

/** Asks the planner that the gateway asks before a turn, and takes its first choice. */
async function chooseCredential(
  { config, agentId }: GatewayAgent,
  agentDir: string,
  { modelId, profile: pinned, source = "user" }: AuthChoice,
): Promise<Credential | undefined> {
  const store = ensureAuthProfileStore(agentDir, { ...(pinned && { profileId: pinned }) });
  const { forwardedAuthProfileId: profileId, modelRoute: route } = prepareAgentRuntimeAuth({
    provider: PROVIDER,
    modelId,
    config,
    agentId,
    agentDir,
    env: process.env,
    authProfileStore: store,
    harnessId: "codex",
    harnessRuntime: "codex",
    harnessAuthBootstrap: "harness",
    // `/cx account` is wanted most while every profile rests.
    allowTransientCooldownProbe: true,
    ...(pinned && {
      sessionAuthProfileId: pinned,
      sessionAuthProfileSource: source,
    }),
  }).plan;
  const key =
    route?.authRequirement === "api-key"
      ? await resolveApiKeyForProvider({
          provider: PROVIDER,
          cfg: config,
          store,
          agentDir,
          modelApi: route.api,
          ...(profileId ? { profileId, lockedProfile: true } : { allowAuthProfileFallback: false }),
        })
      : undefined;
  return credentialOf({
    config,
    agentDir,
    authProfileStore: store,
    authProfileId: profileId,
    resolvedApiKey: key?.apiKey,
    model: { baseUrl: route?.baseUrl },
  });
}
