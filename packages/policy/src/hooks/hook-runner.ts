import { abortable, within } from "@codex-harness/client/internal";
import * as z from "zod";
import type { HookContext, HookEvents, HookName, Hooks } from "./hooks.ts";
import { whyNotAnObject } from "./object-shape.ts";

/** How long a hook may take, unless its plugin says otherwise. A wait for a person is not counted. */
const HOOK_TIMEOUT_MS = 15_000;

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
  // OpenClaw's answer has more keys than we use. Without an action, though, an objection would be lost.
  before_agent_finalize: z
    .looseObject({
      action: z.enum(["continue", "revise", "finalize"]).optional(),
      reason: z.string().optional(),
      retry: z.object({ instruction: z.string() }).optional(),
    })
    .refine(
      (answer) => "action" in answer || Object.keys(answer).length === 0,
      'expected an action, such as "revise"',
    ),
};

type Decider = keyof typeof ANSWERS;
export type ObserverName = Exclude<HookName, Decider>;
type Call<Name extends HookName, Result> = (
  event: HookEvents[Name][0],
  context: Partial<HookContext> & Pick<HookContext, "signal">,
) => Promise<Result>;

/** Calls the host's hooks, each on a copy of its event and within its time. */
export class HookRunner {
  readonly #sets: readonly Hooks[];
  readonly #context: Omit<HookContext, "signal">;

  constructor(sets: readonly Hooks[], context: Omit<HookContext, "signal">) {
    this.#sets = sets;
    this.#context = context;
  }

  has(name: HookName): boolean {
    return this.#sets.some((set) => set[name]);
  }

  /** The hooks of a name, in order. Each rejects if it throws, is late, or answers with nonsense. */
  deciders<Name extends Decider>(name: Name): Call<Name, HookEvents[Name][1] | undefined>[] {
    return this.#bound(name).map((call) => async (event, context) => {
      const answer = await call(event, context);
      if (answer === undefined || answer === null) return undefined;
      const problem = whyNotAnObject(answer);
      if (problem) throw new Error(`${name} gave a wrong answer: ${problem}`);
      const { data, error } = ANSWERS[name].safeParse(answer);
      if (error) {
        const issues = z.prettifyError(error).replace(/\s*[✖→]/g, "");
        throw new Error(`${name} gave a wrong answer: ${issues.trim()}`);
      }
      return data as HookEvents[Name][1];
    });
  }

  /** The same for hooks whose answers are ignored. */
  observers<Name extends ObserverName>(name: Name): Call<Name, unknown>[] {
    return this.#bound(name);
  }

  #bound<Name extends HookName>(name: Name): Call<Name, unknown>[] {
    return this.#sets
      .filter((set) => set[name])
      .map((set) => async (event, context) => {
        const { timeoutMs = HOOK_TIMEOUT_MS } = set;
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
