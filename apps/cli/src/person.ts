// Approvals and questions, put to a person one at a time.
import {
  type Answers,
  type Approval,
  type Decision,
  describeApproval,
  type Person,
  type Question,
} from "@codex-harness/approval-bridge";
import { diffStyle } from "./progress.ts";
import type { Note } from "./terminal.ts";

export interface Prompt {
  /** What to show first, for a terminal of this size. */
  rows(size: { columns: number; rows: number }): string[];
  label: string;
  secret?: boolean;
}

export interface Dialogue {
  /** Resolves with the line typed, or "" if the prompt was withdrawn. */
  readLine(prompt: Prompt, signal: AbortSignal): Promise<string>;
  /** Takes words that were typed in place of a yes or a no. */
  instead?(words: string): void;
}

const HEADING: Note["style"] = ["bold", "yellow"];
/** The rows that the prompt itself and a status line need. */
const RESERVED_ROWS = 5;

export function personIn(dialogue: Dialogue): Person {
  let floor: Promise<unknown> = Promise.resolve();
  // Parallel tool calls ask at once, and one answer must not serve two.
  const inTurn = <T>(signal: AbortSignal, prompt: () => Promise<T>): Promise<T> => {
    const answer = floor.then(() => signal.throwIfAborted()).then(prompt);
    floor = answer.catch(() => {});
    return answer;
  };
  return {
    approve: (approval, signal) => inTurn(signal, () => approve(dialogue, approval, signal)),
    ask: (questions, signal) => inTurn(signal, () => ask(dialogue, questions, signal)),
  };
}

async function approve(
  dialogue: Dialogue,
  approval: Approval,
  signal: AbortSignal,
): Promise<Decision> {
  const { quote, wrap } = await import("./layout.ts");
  const { title, body } = describeApproval(approval);
  const rows: Prompt["rows"] = ({ columns, rows: height }) => {
    const quoted = body
      .split("\n")
      .flatMap((text) =>
        quote({ text, style: approval.kind === "patch" ? diffStyle(text) : undefined }, columns),
      );
    const warning = `This takes ${quoted.length} rows. Scroll up and read them all.`;
    const tooTall = quoted.length > height - RESERVED_ROWS;
    return [
      ...wrap({ text: `\n${title}`, style: HEADING }, columns),
      ...quoted,
      ...(tooTall ? wrap({ text: warning, style: ["bold", "red"] }, columns) : []),
    ];
  };
  const label = approval.once ? "Allow? [y]es, [N]o: " : "Allow? [y]es, [a]lways, [N]o: ";
  const answer = (await dialogue.readLine({ rows, label }, signal)).trim();
  if (/^y(es)?$/i.test(answer)) return "allow-once";
  if (/^a(lways)?$/i.test(answer)) return "allow-always";
  if (!/^(no?)?$/i.test(answer)) dialogue.instead?.(answer);
  return "deny";
}

async function ask(
  dialogue: Dialogue,
  questions: Question[],
  signal: AbortSignal,
): Promise<Answers> {
  const { wrap } = await import("./layout.ts");
  const answers: Answers = {};
  for (const { id, question, options, isSecret: secret } of questions) {
    signal.throwIfAborted();
    const notes: Note[] = [
      { text: `\n${question}`, style: HEADING },
      ...options.map(({ label, description }, index) => ({
        text: `  ${index + 1}. ${label}: ${description}`,
      })),
    ];
    const rows: Prompt["rows"] = ({ columns }) => notes.flatMap((note) => wrap(note, columns));
    const label = options.length > 0 ? "A number, or your own answer: " : "Your answer: ";
    const answer = (await dialogue.readLine({ rows, label, secret }, signal)).trim();
    if (answer) answers[id] = [options[Number(answer) - 1]?.label ?? answer];
  }
  return answers;
}
