// What a seed fixes: every turn, and what is done to it. The timing of each race is the machine's.
import { hash } from "node:crypto";

/** `spawned` runs its own Codex over stdio, with full access. `remote` reaches a sandboxed one over a WebSocket. */
export type Site = "spawned" | "remote";

/** `hang` starts a command that never ends, so a turn that has it is always stopped. */
export type Action =
  | "command"
  | "tool"
  | "extraTool"
  | "blocked"
  | "policyAsks"
  | "codexAsks"
  | "stall"
  | "hang";

/** `home` is the ChatGPT account that Codex is logged in to. The host holds the other two. */
export type AccountName = "home" | "chatgpt" | "apiKey";

/** `reshaped` gives the usual tool another schema, and `extra` adds a second tool. */
export type Toolset = "usual" | "reshaped" | "extra";

/** A rollout is deleted, or cut down to this share of its size. */
export type Damage = "delete" | { keep: number };

export type Fault = "killServer" | "termServer" | "freezeServer" | "killHost" | "cut" | "halfOpen";

export interface TurnPlan {
  id: number;
  session: string;
  site: Site;
  account: AccountName;
  toolset: Toolset;
  actions: Action[];
  /** Done to the session's rollout before the turn. */
  damage?: Damage;
  /** Each happens `delayMs` after that many of the turn's events. */
  stop?: Moment;
  steer?: Moment;
  fault?: Moment & { kind: Fault };
  /** Its server is killed under its hanging command. */
  crashes?: boolean;
  compacts?: boolean;
}

export interface Moment {
  events: number;
  delayMs: number;
}

export interface Shape {
  seed: number;
  turns: number;
  sessions: number;
  /** The share of turns that set off a fault. Changes of account or tools, and damage, grow with it. */
  faultRate: number;
}

const FAULTS: Record<Site, Fault[]> = {
  spawned: ["killServer", "killHost", "termServer", "killServer"],
  remote: ["cut", "halfOpen", "killHost", "cut", "killServer", "halfOpen"],
};
/** A remote server takes no ChatGPT credential from a host. */
const ACCOUNTS: Record<Site, AccountName[]> = {
  spawned: ["home", "chatgpt", "apiKey"],
  remote: ["home", "apiKey"],
};
const TOOLSETS: Toolset[] = ["usual", "extra", "reshaped"];
/** A frozen server costs half a minute, so only a long run has one. */
const TURNS_PER_FREEZE = 900;

function randomOf(seed: number): (below: number) => number {
  let count = 0;
  return (below) => Number.parseInt(hash("sha256", `${seed} ${count++}`).slice(0, 8), 16) % below;
}

export function chaosPlan({ seed, turns, sessions, faultRate }: Shape): TurnPlan[] {
  const random = randomOf(seed);
  const percent = (share: number): boolean => random(100) < share;
  const moment = (): Moment => ({ events: random(8), delayMs: random(3) * random(40) });
  // In rotation, so that a short run has every kind.
  const faultsSoFar = { spawned: 0, remote: 0 };
  const previous = new Map<number, TurnPlan>();
  const after = <T>(current: T, choices: T[]): T =>
    choices[(choices.indexOf(current) + 1) % choices.length] as T;
  return Array.from({ length: turns }, (_, id) => {
    const index = id < sessions ? id : random(sessions);
    const site = index % 2 ? "remote" : "spawned";
    let { account = "home", toolset = "usual" }: Partial<TurnPlan> = previous.get(index) ?? {};
    if (percent(faultRate * 50)) account = after(account, ACCOUNTS[site]);
    if (percent(faultRate * 150)) toolset = after(toolset, TOOLSETS);
    const menu: Action[] = ["command", "tool", "tool", "blocked", "policyAsks", "stall"];
    if (site === "remote") menu.push("codexAsks");
    if (toolset === "extra") menu.push("extraTool", "extraTool");
    const actions = Array.from({ length: random(4) }, () => menu[random(menu.length)] as Action);
    const plan: TurnPlan = { id, session: `session-${index}`, site, account, toolset, actions };
    previous.set(index, plan);
    if (percent(faultRate * 50)) plan.damage = percent(50) ? "delete" : { keep: random(100) / 100 };
    if (percent(4)) actions.push("hang");
    if (site === "spawned" && actions.includes("hang")) plan.crashes = id % 2 === 0;
    // A remote command that is stopped as its sandbox starts is beyond us.
    const mayLeak = site === "remote" && actions.includes("hang");
    if (percent(6) && !mayLeak) plan.stop = moment();
    if (percent(12)) plan.steer = moment();
    if (percent(4)) plan.compacts = true;
    if (percent(faultRate * 100)) {
      const kind = FAULTS[site][faultsSoFar[site]++ % FAULTS[site].length] as Fault;
      plan.fault = { ...moment(), kind };
    }
    if (id % TURNS_PER_FREEZE === TURNS_PER_FREEZE - 1)
      plan.fault = { ...moment(), kind: site === "spawned" ? "freezeServer" : "halfOpen" };
    return plan;
  });
}

/** Turns that nothing disturbs, in runs of twenty for a session, so that threads are both reused and unloaded. */
export function calmPlan({ turns, sessions }: Shape): TurnPlan[] {
  const actions: Action[][] = [["tool"], ["command"], ["blocked"], ["policyAsks"]];
  return Array.from({ length: turns }, (_, id) => ({
    id,
    session: `session-${Math.floor(id / 20) % sessions}`,
    site: "spawned",
    account: "home",
    toolset: "usual",
    actions: actions[id % 20] ?? [],
    compacts: id % 500 === 499,
  }));
}

export function promptOf({ id, actions }: TurnPlan): string {
  return ["turn", id, ...actions].join(" ");
}
