// Works out all that a job needs of its thread, before any thread is loaded.
import type { ConnectOptions, StartThreadOptions } from "@codex-harness/client";
import { ToolOffer } from "@codex-harness/host-tools";
import { adaptZodSchema } from "@codex-harness/host-tools/zod";
import { planPolicy, type PolicyPlan } from "@codex-harness/policy";
import type { SandboxRequest } from "@codex-harness/sandbox";
import { type BranchTurn, prepareBranchTurn } from "@codex-harness/supervision";
import type { TranscriptSink } from "@codex-harness/transcript-mirror";
import type { SessionRequest } from "../host/host.ts";
import { heartbeatTool } from "../prompt/heartbeat.ts";
import type { Assembly } from "../prompt/instructions.ts";
import { type Cure, cureBefore } from "../recovery/cure.ts";
import type { TrialMove } from "../recovery/trial-move.ts";
import type { ThreadBinding } from "../session/details.ts";
import type { Job } from "../session/job.ts";
import { heldSession, supervisorHost } from "../session/supervisor-host.ts";

/** What one kind of job asks of the thread, beyond its request and its host. */
export interface ThreadWishes {
  /** The job is about the bound thread itself, so no other will do. */
  sameThread?: boolean | undefined;
  projection?: Assembly["projection"];
  /** The job is a turn's second attempt, which moves to a new thread. */
  trial?: TrialMove | undefined;
}

export interface ThreadPlan extends ThreadWishes {
  /** The session's binding, unless the request has started the session anew. */
  binding: ThreadBinding | undefined;
  cwd: string;
  /** Absent if nobody has named one. */
  model: string | undefined;
  ephemeral: boolean | undefined;
  branch: BranchTurn | undefined;
  /** Set if the bound thread cannot succeed, and must be left. */
  cure: Cure | undefined;
  server: ConnectOptions;
  transcript: TranscriptSink | undefined;
  tools: ToolOffer;
  policy: PolicyPlan;
  sandbox: SandboxRequest;
  options: Pick<StartThreadOptions, "serviceTier" | "passEnv" | "personality" | "config">;
}

export async function planThread(job: Job, wishes: ThreadWishes): Promise<ThreadPlan> {
  const { services, session, request, host, signal } = job;
  const { settings, servers } = services;
  const branch = await prepareBranchTurn(supervisorHost(services), heldSession(services, session), {
    ...request,
    agentHome: host.agentHome,
    signal,
  });
  const { binding, cwd, model } = locate(request, session.binding);
  // Work on an ephemeral thread itself must go to the server that has it.
  const ephemeral = (wishes.sameThread && binding?.details.ephemeral) || host.ephemeral;
  const choice = { credential: host.credential, agentHome: host.agentHome, ephemeral };
  const server = branch ? servers.forSupervision(choice) : servers.forHost(choice);
  const transcript = ephemeral ? host.transcript : transcriptOf(job);
  return {
    ...wishes,
    binding,
    cwd,
    model,
    ephemeral,
    branch,
    cure: wishes.trial?.cure ?? (binding && cureBefore(binding.details)),
    server,
    transcript,
    tools: offerTools(job, binding),
    policy: policyFor(job, cwd, server),
    sandbox: {
      policy: settings.policy,
      named: settings.namedPolicy,
      limits: host.limits,
      noLooserThan: branch?.policy,
      protectedPaths: [
        ...(host.protectedPaths ?? []),
        ...services.statePaths,
        ...(transcript?.paths ?? []),
      ],
    },
    options: {
      serviceTier: settings.appServer.serviceTier,
      passEnv: settings.appServer.passEnv,
      personality: "none",
      config: {
        ...(host.mcpServers && { mcp_servers: host.mcpServers }),
        ...(request.lightweight && { project_doc_max_bytes: 0 }),
        ...(request.showsReasoning && { model_reasoning_summary: "auto" }),
      },
    },
  };
}

/** Fills what the request leaves out from what the session remembers. */
export function locate(
  { generation, cwd, model, modelLocked }: SessionRequest,
  stored: ThreadBinding | undefined,
): Pick<ThreadPlan, "binding" | "cwd" | "model"> {
  if (stored?.details.branch) {
    const folder = (modelLocked ? undefined : cwd) ?? stored.details.cwd;
    return { binding: stored, cwd: folder, model: undefined };
  }
  const binding = stored?.details.generation === generation ? stored : undefined;
  return {
    binding,
    cwd: cwd ?? binding?.details.cwd ?? process.cwd(),
    model: model ?? binding?.details.model,
  };
}

export function transcriptOf({ host, services, session }: Job): TranscriptSink | undefined {
  return host.transcript ?? services.transcripts?.session(session.name);
}

function offerTools({ services, request, host }: Job, binding?: ThreadBinding): ToolOffer {
  const { tools = [], heartbeat } = host;
  const own = heartbeat?.respond ? [heartbeatTool(heartbeat, request.trigger === "heartbeat")] : [];
  return new ToolOffer([...tools, ...own], {
    namespace: services.toolNamespace,
    thread: binding?.details,
    exclude: services.settings.codexDynamicToolsExclude,
    searchable: services.settings.codexDynamicToolsLoading === "searchable",
    adaptSchema: adaptZodSchema,
  });
}

function policyFor(
  { services: { settings }, session, host }: Job,
  cwd: string,
  { credential }: ConnectOptions,
): PolicyPlan {
  return planPolicy({
    cwd,
    sessionKey: session.name,
    hooks: host.hooks,
    redact: settings.redact,
    nativeTools: settings.nativeTools,
    limits: host.limits,
    webSearch: host.webSearch,
    // An API key has no connectors.
    connectors: credential?.type === "apiKey" ? undefined : settings.apps.allow,
    events: settings.nativeHookRelay.events,
    canApprove: Boolean(host.approve ?? host.waitForAnswers),
    canAsk: Boolean(host.ask ?? host.waitForAnswers),
  });
}
