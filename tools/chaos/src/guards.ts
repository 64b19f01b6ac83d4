// To show that the run can fail, a host can load the packages with one guard taken out.
import { registerHooks } from "node:module";

export const GUARDS = {
  /** A request that Codex sends again is handled again. */
  answers: ["client/src/connection/answers.ts", "if (known && ", "if (false && "],
  /** Every turn that loses its server is sent again. */
  resend: [
    "harness/src/turn/run.ts",
    'attempt.result.error?.reached !== "nothing"',
    "!attempt.result.error?.reached",
  ],
  /** What a killed server had started is left alone. */
  sweep: ["client/src/transport/stdio.ts", "killLeftovers(tree, crashed)", "Promise.resolve()"],
  /** A hook's block is ignored. */
  policy: ["policy/src/hooks/tool-gate.ts", "if (verdict && blocks(verdict))", "if (false)"],
} as const;

export type Guard = keyof typeof GUARDS;

export function breakGuard(guard: Guard): void {
  const [file, whole, broken] = GUARDS[guard];
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      if (!url.endsWith(file)) return loaded;
      const source = Buffer.from(loaded.source as string).toString();
      if (!source.includes(whole)) throw new Error(`${file} no longer has "${whole}".`);
      return { ...loaded, source: source.replace(whole, broken) };
    },
  });
}
