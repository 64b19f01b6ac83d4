import { abortable, CodexError, messageOf, within } from "@codex-harness/client";
import * as z from "zod";
import { TIME } from "../budgets.ts";
import {
  HOOK_NAMES,
  type HookContext,
  type HookEvents,
  type HookName,
  type Hooks,
} from "./hooks.ts";

const text = z.string().optional();
const message = z
  .object({
    role: z.string(),
    content: z.union([z.string(), z.array(z.object({ type: z.string(), text }))]),
  })
  .optional();

/** Strict, since a mistyped `blok: true` must not read as "no objection". */
const ANSWERS = {
  before_tool_call: z.strictObject({
    block: z.boolean().optional(),
    blockReason: z.string().optional(),
    params: z.record(z.string(), z.unknown()).optional(),
    requireApproval: z
      .object({
        title: z.string().min(1),
        description: z.string().optional(),
        timeoutMs: z.number().positive().optional(),
      })
      .optional(),
  }),
  before_prompt_build: z.strictObject({
    prependContext: text,
    appendContext: text,
    systemPrompt: text,
    prependSystemContext: text,
    appendSystemContext: text,
  }),
  review_compaction: z.strictObject({ veto: text, keep: text }),
  tool_result_persist: z.strictObject({ message }),
  before_message_write: z.strictObject({ block: z.boolean().optional(), message }),
  redact_tool_result: z.strictObject({ text: z.string() }),
  before_agent_finalize: z.object({
    action: z.enum(["continue", "revise", "finalize"]).optional(),
    reason: z.string().optional(),
    retry: z.object({ instruction: z.string() }).optional(),
  }),
};

type Decider = keyof typeof ANSWERS;
type Call<Name extends HookName, Result> = (
  event: HookEvents[Name][0],
  context: Partial<HookContext> & Pick<HookContext, "signal">,
) => Promise<Result>;

/** Throws unless `hooks` is well formed, since a mistyped hook must not pass as no policy at all. */
export function checkHooks(hooks: Hooks): Hooks {
  const refuse = (problem: string): never => {
    throw new CodexError("invalid", problem);
  };
  if (!hooks || typeof hooks !== "object") refuse("hooks must be an object of functions");
  for (const [name, value] of Object.entries(hooks)) {
    if (name !== "timeoutMs" && !HOOK_NAMES.includes(name as HookName))
      refuse(`the hook "${name}" is not one of ${HOOK_NAMES.join(", ")}`);
    const type = name === "timeoutMs" ? "number" : "function";
    if (value !== undefined && typeof value !== type) refuse(`hooks.${name} must be a ${type}`);
  }
  return hooks;
}

export function hasHook(sets: readonly Hooks[], name: HookName): boolean {
  return sets.some((set) => set[name]);
}

/** Calls one turn's hooks, each on a copy of its event and within its time. */
export class HookRunner {
  readonly #sets: readonly Hooks[];
  readonly #context: Omit<HookContext, "signal">;
  readonly #observing: Set<Promise<unknown>>;

  /** `observing` holds the observers that are still at work, for whoever must wait for them. */
  constructor(
    sets: readonly Hooks[],
    context: Omit<HookContext, "signal">,
    observing: Set<Promise<unknown>>,
  ) {
    this.#sets = sets;
    this.#context = context;
    this.#observing = observing;
  }

  /** The hooks of a name, in order. Each rejects if it throws, is late, or answers with nonsense. */
  deciders<Name extends Decider>(name: Name): Call<Name, HookEvents[Name][1] | undefined>[] {
    return this.#bound(name).map((call) => async (event, context) => {
      const { data, error } = ANSWERS[name].nullish().safeParse(await call(event, context));
      if (error)
        throw new Error(
          `${name} gave a wrong answer: ${z
            .prettifyError(error)
            .replace(/\s*[✖→]/g, "")
            .trim()}`,
        );
      return (data ?? undefined) as HookEvents[Name][1] | undefined;
    });
  }

  observe<Name extends Exclude<HookName, Decider>>(name: Name, event: HookEvents[Name][0]): void {
    for (const call of this.#bound(name)) {
      const observed = call(event, { signal: new AbortController().signal })
        .catch((error: unknown) =>
          process.emitWarning(`The ${name} hook failed: ${messageOf(error)}`),
        )
        .finally(() => this.#observing.delete(observed));
      this.#observing.add(observed);
    }
  }

  #bound<Name extends HookName>(name: Name): Call<Name, unknown>[] {
    return this.#sets
      .filter((set) => set[name])
      .map((set) => async (event, context) => {
        const { timeoutMs = TIME.hook } = set;
        const late = new AbortController();
        const signal = AbortSignal.any([context.signal, late.signal]);
        const hook = set[name] as (event: unknown, context: HookContext) => unknown;
        const answer = Promise.resolve(
          hook.call(set, structuredClone(event), { ...this.#context, ...context, signal }),
        );
        return within(abortable(answer, context.signal), timeoutMs, () => {
          late.abort();
          return new Error(`${name} did not answer within ${timeoutMs} ms`);
        });
      });
  }
}
