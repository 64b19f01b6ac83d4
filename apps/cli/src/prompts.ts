import { addAbortListener } from "node:events";
import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Answers,
  type Approval,
  type Decision,
  describeApproval,
  type Person,
  type Question,
} from "@codex-harness/approval-bridge";
import { holdNotes, note } from "./terminal.ts";

/** Long enough to read, and drop, whatever was typed before the prompt appeared. */
const TYPE_AHEAD_MS = 50;

/** The person at the terminal. With no terminal there is nobody, and so approvals are denied. */
export function personAtTerminal(): Person {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return {};
  let floor: Promise<unknown> = Promise.resolve();
  // Parallel tool calls ask at once, and one answer must not serve two.
  const inTurn = <T>(signal: AbortSignal, prompt: () => Promise<T>): Promise<T> => {
    const answer = floor.then(() => signal.throwIfAborted()).then(prompt);
    floor = answer.catch(() => {});
    return answer;
  };
  return {
    approve: (approval, signal) => inTurn(signal, () => approve(approval, signal)),
    ask: (questions, signal) => inTurn(signal, () => ask(questions, signal)),
  };
}

async function approve(approval: Approval, signal: AbortSignal): Promise<Decision> {
  const { title, body } = describeApproval(approval);
  note(`\n${title}`, ["bold", "yellow"]);
  note(body.replace(/^/gm, "  "));
  const answer = await readLine("Allow? [y]es, [a]lways this exact call, [N]o: ", signal);
  if (/^\s*y(es)?\s*$/i.test(answer)) return "allow-once";
  return /^\s*a(lways)?\s*$/i.test(answer) ? "allow-always" : "deny";
}

async function ask(questions: Question[], signal: AbortSignal): Promise<Answers> {
  const answers: Answers = {};
  for (const { id, question, options, isSecret } of questions) {
    note(`\n${question}`, ["bold", "yellow"]);
    for (const [index, { label, description }] of options.entries())
      note(`  ${index + 1}. ${label}: ${description}`);
    const answer = (
      await readLine(
        options.length > 0 ? "A number, or your own answer: " : "Your answer: ",
        signal,
        isSecret,
      )
    ).trim();
    if (answer) answers[id] = [options[Number(answer) - 1]?.label ?? answer];
  }
  return answers;
}

/** Resolves with "" if the input ends first. */
async function readLine(
  prompt: string,
  signal: AbortSignal,
  hidden: boolean = false,
): Promise<string> {
  using _notes = holdNotes();
  const output = hidden
    ? new Writable({ write: (_chunk, _encoding, done) => done() })
    : process.stderr;
  using lines = createInterface({ input: process.stdin, output, terminal: true, prompt: "" });
  // In raw mode, Ctrl-C comes as a key.
  lines.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  const closed = new Promise<string>((resolve) => lines.on("close", () => resolve("")));
  using _ = addAbortListener(signal, () => note("\nThe question was withdrawn.", "dim"));
  await sleep(TYPE_AHEAD_MS);
  lines.write(null, { ctrl: true, name: "u" });
  if (hidden) process.stderr.write(prompt);
  return await Promise.race([closed, lines.question(prompt, { signal }).catch(() => "")]);
}
