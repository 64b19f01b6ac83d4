import type { Answers, Approval, Decision, Question } from "@codex-harness/client";

export type { Answers, Approval, Decision, Question };

/** Whoever can be asked. When `signal` aborts the prompt is moot, and should be taken down. */
export interface Person {
  approve?: ((approval: Approval, signal: AbortSignal) => Decision | Promise<Decision>) | undefined;
  ask?:
    | ((
        questions: Question[],
        signal: AbortSignal,
      ) => Answers | undefined | Promise<Answers | undefined>)
    | undefined;
}
