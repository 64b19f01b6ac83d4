import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { within } from "@codex-harness/client/internal";
import { processesOf, type ScratchCodex, scratchCodex } from "@codex-harness/testkit";
import type { Guard } from "./guards.ts";
import { HOST_DIED, type News } from "./host-process.ts";
import type { Outcome } from "./host.ts";
import { Ledger } from "./ledger.ts";
import { checkMirrors } from "./mirror-check.ts";
import { EFFECTS, hangingCommand, obedientModel } from "./model.ts";
import type { Fault, Site, TurnPlan } from "./plan.ts";
import { setStage, type Stage } from "./stage.ts";
import { waitUntilGone } from "./wait-until-gone.ts";

/** Far above any clock of ours that a turn can meet, so that only a hang reaches it. */
const HUNG_MS = 150_000;
/** A fault that came this shortly before a turn may not have been noticed yet. */
const AFTERMATH_MS = 1_000;
const SWEEP_MS = 2_000;
const TURNS_AT_ONCE = 6;

/** Plays turns on a stage, and keeps the ledger. */
export class Conductor implements AsyncDisposable {
  readonly ledger: Ledger = new Ledger();
  readonly #resources: AsyncDisposableStack = new AsyncDisposableStack();
  readonly #faults: { site: Site; kind: Fault; ended: number }[] = [];
  readonly #inflictions: Promise<void>[] = [];
  readonly #scratch: ScratchCodex;
  #stage!: Stage;

  static async start(broken?: Guard): Promise<Conductor> {
    const conductor = new Conductor(
      await scratchCodex({
        accounts: [{ id: "home" }, { id: "chatgpt" }],
        login: "home",
        files: { [EFFECTS]: "" },
      }),
    );
    const stage = await setStage(conductor.#scratch, broken, (news) => conductor.#receive(news));
    conductor.#stage = conductor.#resources.use(stage);
    return conductor;
  }

  private constructor(scratch: ScratchCodex) {
    this.#scratch = this.#resources.use(scratch);
    scratch.model.otherwise(
      obedientModel((request) => {
        this.ledger.modelWasAsked(request);
        scratch.model.requests.length = 0;
        scratch.model.refused.length = 0;
      }),
    );
  }

  /** Several at once, and each session's in order. */
  async play(plans: TurnPlan[], onTurn: () => void = () => {}): Promise<void> {
    const waiting = [...plans];
    const busy = new Set<string>();
    const work = async (): Promise<void> => {
      while (waiting.length > 0 && !this.#resources.disposed) {
        const index = waiting.findIndex(({ session }) => !busy.has(session));
        const [plan] = index < 0 ? [] : waiting.splice(index, 1);
        if (!plan) return;
        busy.add(plan.session);
        await within(this.#playOne(plan), HUNG_MS, () => new Error(`Turn ${plan.id} never ended.`));
        busy.delete(plan.session);
        onTurn();
      }
    };
    await Promise.all(Array.from({ length: TURNS_AT_ONCE }, work));
  }

  /** The spawned host's heap after collection, in bytes. */
  async weigh(): Promise<number> {
    return Number(await this.#stage.hosts.spawned.order({ type: "weigh" }));
  }

  /** Gives each session a last turn, which settles any that was cut off, then closes and checks everything. */
  async finish(): Promise<void> {
    if (this.#resources.disposed) return;
    const { ledger } = this;
    const plans = ledger.entries.map(({ plan }) => plan);
    const last = [...new Map(plans.map((plan) => [plan.session, plan])).values()];
    await Promise.all(this.#inflictions);
    await sleep(AFTERMATH_MS);
    ledger.lastTurnsBegin(plans.length);
    await this.play(
      last.map(({ session, site, account, toolset }, index) => ({
        id: plans.length + index,
        session,
        site,
        account,
        toolset,
        actions: [],
      })),
    );
    const left = await within(
      this.#stage.clear(),
      HUNG_MS,
      () => new Error("A host never exited."),
    );
    for (const each of left) ledger.require(false, `Left running: ${each}`);
    const effects = readFileSync(join(this.#scratch.cwd, EFFECTS), "utf8")
      .split("\n")
      .filter(Boolean);
    ledger.close(effects);
    await checkMirrors(this.#scratch, ledger, effects);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#resources.disposeAsync();
  }

  async #playOne(plan: TurnPlan): Promise<void> {
    const host = this.#stage.hosts[plan.site];
    const began = Date.now();
    const faults = (): Fault[] =>
      this.#faults.flatMap(({ site, kind, ended }) =>
        site === plan.site && ended > began - AFTERMATH_MS ? kind : [],
      );
    const threadId = this.ledger.turnBegins(plan);
    if (plan.damage && threadId && this.#stage.damage(threadId, plan.damage))
      this.ledger.rolloutDamaged(threadId, plan.damage);
    const outcome = await host.order<Outcome>({ type: "run", plan });
    this.ledger.turnEnded({
      plan,
      outcome: outcome === HOST_DIED ? undefined : outcome,
      faults: faults(),
    });
    if (outcome !== HOST_DIED && plan.actions.includes("hang"))
      await this.#checkStopped(plan, faults);
    if (!plan.compacts || this.#resources.disposed) return;
    const failure = await host.order<string | undefined>({ type: "compact", plan });
    this.ledger.count(failure ? "compaction failed" : "compacted");
    const excused =
      failure === HOST_DIED ||
      faults().length > 0 ||
      this.ledger.threads.hasCauseToMove(plan.session) ||
      /has no thread|no longer has/.test(`${failure}`);
    this.ledger.require(
      !failure || excused,
      `The compaction after turn ${plan.id} failed: ${String(failure)}`,
    );
  }

  async #checkStopped({ id }: TurnPlan, faults: () => Fault[]): Promise<void> {
    const left = await waitUntilGone(() =>
      processesOf(this.#scratch).filter(({ command }) => command === hangingCommand(id)),
    );
    this.ledger.require(
      left.length === 0,
      `The command of turn ${id} outlived it (${faults().join(" ")}).`,
    );
  }

  #receive(news: News): void {
    if (news.type === "trouble") return this.ledger.require(false, news.text);
    if (news.type === "notice") return this.ledger.noticed(news.session, news.message);
    const { site, kind } = news;
    // Nobody is left to clean up if a host dies before it has dealt with its own server's death.
    const unswept = this.#faults.some(
      (fault) =>
        fault.site === site && fault.kind.endsWith("Server") && fault.ended > Date.now() - SWEEP_MS,
    );
    if (kind === "killHost" && site === "spawned" && unswept) return;
    const record = { site, kind, ended: Infinity };
    this.#faults.push(record);
    this.ledger.count(`fault: ${kind}, ${site}`);
    const infliction = this.#stage.inflict(site, kind).then(() => {
      record.ended = Date.now() + (kind === "freezeServer" ? 30_000 : 0);
    });
    this.#inflictions.push(infliction);
  }
}
