// A host in a process of its own, so that it can be killed. It does as the conductor says.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Credential, Turn, TurnEvent, TurnResult } from "@codex-harness/client";
import { type Harness, type Host, type HostTool, openHarness } from "@codex-harness/harness";
import { fakeChatGptTokens } from "@codex-harness/testkit";
import type { Guard } from "./guards.ts";
import { EFFECTS } from "./model.ts";
import {
  type AccountName,
  type Fault,
  type Moment,
  promptOf,
  type Site,
  type Toolset,
  type TurnPlan,
} from "./plan.ts";

export interface HostSetup {
  state: string;
  cwd: string;
  appServer: object;
  /** Where an API key is accepted. */
  baseUrl: string;
  broken: Guard | undefined;
}

export interface Outcome {
  result: TurnResult;
  /** All but the events that tell of progress. */
  events: TurnEvent[];
  /** Absent if it was not steered. */
  steerDelivered: boolean | undefined;
}

export type Order = { type: "run" | "compact"; plan: TurnPlan } | { type: "weigh" | "close" };
export type Message =
  | { type: "fault"; site: Site; kind: Fault }
  | { type: "notice"; session: string; message: string }
  | { type: "reply"; id: number; value: unknown };

export function serve({ state, cwd, appServer, baseUrl }: HostSetup): void {
  const harness = openHarness({ state, settings: { appServer } });
  const credentials: Record<AccountName, Credential | undefined> = {
    home: undefined,
    chatgpt: {
      type: "chatgpt",
      profile: "other",
      tokens: async () => fakeChatGptTokens("chatgpt"),
    },
    apiKey: { type: "apiKey", apiKey: "sk-chaos", baseUrl },
  };
  const hostFor = ({ account, toolset }: TurnPlan): Host => ({
    ...policyAndTools(cwd, toolset),
    credential: credentials[account],
  });

  async function obey(order: Order): Promise<unknown> {
    switch (order.type) {
      case "run":
        return play(harness, order.plan, cwd, hostFor(order.plan));
      case "compact": {
        const { session } = order.plan;
        return harness
          .compact({ session, onEvent: (event) => passNotice(session, event) }, hostFor(order.plan))
          .then(() => undefined, String);
      }
      case "weigh":
        for (let round = 0; round < 3; round++) await sleep(100).then(() => globalThis.gc?.());
        return process.memoryUsage().heapUsed;
      case "close":
        await harness.close();
        await sleep(10);
        await new Promise(setImmediate);
        return process.getActiveResourcesInfo();
    }
  }
  process.on("message", ({ id, order }: { id: number; order: Order }) => {
    void obey(order).then((value) => send({ type: "reply", id, value }));
  });
}

function send(message: Message): void {
  process.send?.(message);
}

function passNotice(session: string, event: TurnEvent): void {
  if (event.type === "notice") send({ type: "notice", session, message: event.message });
}

function policyAndTools(cwd: string, toolset: Toolset): Host {
  // Each takes a while, so that faults land in the middle of it.
  const effect = (line: string): Promise<void> => {
    appendFileSync(join(cwd, EFFECTS), `${line}\n`);
    return sleep(40);
  };
  const tool = (name: string): HostTool => ({
    name,
    description: "Records an effect",
    parameters: { type: "object", ...(toolset === "reshaped" && { required: ["effect"] }) },
    execute: (args) => effect((args as { effect: string }).effect),
  });
  return {
    tools: toolset === "extra" ? [tool("record"), tool("extra")] : [tool("record")],
    hooks: {
      before_tool_call({ params }) {
        const command = String(params.command);
        if (command.includes("blocked")) return { block: true };
        return command.includes("policyAsks") ? { requireApproval: { title: "Sure?" } } : undefined;
      },
    },
    approve: async (approval) => {
      await effect(`asked ${/Asks (\d+\.\d+)/.exec(JSON.stringify(approval))?.[1]}`);
      return "allow-once" as const;
    },
  };
}

async function play(harness: Harness, plan: TurnPlan, cwd: string, host: Host): Promise<Outcome> {
  const turn = harness.run({ session: plan.session, cwd, input: promptOf(plan) }, host);
  const meddling: Promise<unknown>[] = [];
  const events: TurnEvent[] = [];
  let steerDelivered: boolean | undefined;
  let count = 0;
  const at = (moment: Moment | undefined, act: () => unknown): void => {
    if (moment?.events === count) meddling.push(sleep(moment.delayMs).then(act));
  };
  const inflict = (kind: Fault): void => send({ type: "fault", site: plan.site, kind });
  const meddle = (): void => {
    at(plan.stop, () => turn.interrupt());
    at(plan.steer, async () => (steerDelivered = await steer(turn, plan)));
    at(plan.fault, () => plan.fault && inflict(plan.fault.kind));
    count++;
  };
  meddle();
  for await (const event of turn) {
    passNotice(plan.session, event);
    if (event.type === "hook" || event.type === "usage") continue;
    if (event.type !== "waiting") events.push(event);
    meddle();
    // During a gap the command's start is missed, and only the wait for it shows.
    const starts = event.type === "tool" && event.phase === "start";
    const lingers = event.type === "waiting" && event.forMs && event.on !== "connection";
    if (!plan.actions.includes("hang")) continue;
    if (lingers) void turn.interrupt();
    if (!starts || !JSON.stringify(event).includes("sleep 600")) continue;
    if (plan.crashes) inflict("killServer");
    else void turn.interrupt();
  }
  await Promise.all(meddling);
  return { result: await turn.result, events, steerDelivered };
}

function steer(turn: Turn, { id }: TurnPlan): Promise<boolean> {
  return turn.steer(`steer ${id}`).then(
    ({ delivered }) => delivered,
    () => false,
  );
}
