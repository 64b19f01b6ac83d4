// What `--help` says beyond the flags.
import type { CommandName } from "@codex-harness/commands/catalogue";

type OwnCommand =
  | ("chat" | "run" | "demo")
  | ("sessions" | "history" | "search")
  | ("supervise" | `supervise ${"list" | "show" | "branch" | "release" | "archive"}`)
  | ("doctor" | "login" | "completion");
export type Documented = CommandName | OwnCommand;

const THREAD_ID = "01a2d686-bcdb-7c23-880c-aa429f5e3cc4";

/** `%` stands for the program and the command. */
const EXAMPLES: Record<Documented, string[]> = {
  chat: ["%", "% --session docs", '% --mode guardian "Why does the build fail?"'],
  run: [
    '% "Fix the failing test"',
    '% --session docs --plugin ./tools.js "Summarise the tickets"',
    'git diff | % "Review this change"',
    "% --output-schema risks.json --timeout 10m - < prompt.md",
  ],
  demo: ["%", "% --html demo.html"],
  sessions: ["%", "% --json | jq -r .session"],
  history: ["%", "% --session docs --limit 10"],
  search: ["% flaky test", '% --session docs "release notes"'],
  binding: ["% --session docs"],
  trace: ["%", "% --session docs 3", "% --html timeline.html"],
  resume: [`% --session docs ${THREAD_ID}`],
  detach: ["% --session docs"],
  reset: ["% --session docs"],
  rewind: ["% --session docs", "% --session docs 3"],
  compact: ["% --session docs"],
  review: ["%", '% "Look for races in src/pool.ts"'],
  diagnostics: ['% --session docs "It edited the wrong file"'],
  status: ["%", "% --json | jq .connection.version"],
  models: ["%", "% --json | jq -r .id"],
  account: ["%"],
  mcp: ["%"],
  skills: ["% --cwd ~/project"],
  threads: ["%", "% migration"],
  supervise: ["% list --since 2d", `% branch ${THREAD_ID} --session fix`],
  "supervise list": ["% parser", "% --source exec --cwd . --since 7d --json"],
  "supervise show": [`% ${THREAD_ID} --limit 3`],
  "supervise branch": [
    `% ${THREAD_ID} --session fix`,
    'codex-harness run --session fix "Now add a test"',
  ],
  "supervise release": ["% --session fix"],
  "supervise archive": [`% ${THREAD_ID} --yes`],
  doctor: ["%", "% --turn"],
  login: ["%", "% --device-auth", "printenv OPENAI_API_KEY | % --with-api-key", "% status"],
  completion: [
    "source <(% bash)    # in ~/.bashrc",
    "source <(% zsh)     # in ~/.zshrc, after compinit",
    "% fish | source     # in ~/.config/fish/config.fish",
  ],
};

export function examplesOf(name: Documented): string {
  const lines = EXAMPLES[name].map((line) => `  ${line.replace("%", `codex-harness ${name}`)}`);
  return `\nExamples:\n${lines.join("\n")}`;
}

export const EPILOGUE: string = `
Examples:
  codex-harness demo
  codex-harness chat --session docs
  codex-harness run "Fix the failing test"
  codex-harness trace --html timeline.html

Environment:
  CODEX_HARNESS_HOME  where sessions and config.json5 are kept
  CODEX_HOME          Codex's own login and config
  NO_COLOR            turns colour off

Exit codes: 0 completed, 1 failed, 2 wrong usage or config, 130 interrupted.`;
