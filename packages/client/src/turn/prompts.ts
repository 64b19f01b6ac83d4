// What a turn asks a person: which answers each kind of prompt takes, and how the log shows them.
import type { ServerRequests } from "@codex-harness/protocol";
import type { Answers, Approval, Question } from "./approval.ts";

export type PromptMethod =
  | "item/commandExecution/requestApproval"
  | "item/fileChange/requestApproval"
  | "item/permissions/requestApproval"
  | "item/tool/requestUserInput"
  | "mcpServer/elicitation/request";

/** An approval or a question as Codex sent it. Its answer is that method's result. */
export type RequestPrompt = {
  [M in PromptMethod]: { type: "request"; method: M; params: ServerRequests[M]["params"] };
}[PromptMethod];

/** Its answer is a `Decision`. */
export interface ApprovalPrompt {
  type: "approval";
  approval: Approval;
}

/** Its answer is an `Answers`. */
export interface QuestionPrompt {
  type: "question";
  questions: Question[];
}

export type Prompt = RequestPrompt | ApprovalPrompt | QuestionPrompt;

interface AnswerForm {
  expected: string;
  fits(answer: unknown): boolean;
}

const DECISIONS = ["accept", "acceptForSession", "decline", "cancel"];
const AMENDMENTS = ["acceptWithExecpolicyAmendment", "applyNetworkPolicyAmendment"];

const FORMS: Record<PromptMethod | "approval" | "question", AnswerForm> = {
  approval: {
    expected: `"allow-once", "allow-always" or "deny"`,
    fits: (answer) => isOneOf(answer, ["allow-once", "allow-always", "deny"]),
  },
  question: {
    expected: `an object with a list of texts for each question's id, such as { color: ["red"] }`,
    fits: (answer) => isRecord(answer) && Object.values(answer).every(isTextList),
  },
  "item/commandExecution/requestApproval": {
    expected: `{ decision } with one of ${DECISIONS.join(", ")}, or an amendment`,
    fits(answer) {
      const decision = fieldOf(answer, "decision");
      return (
        isOneOf(decision, DECISIONS) || AMENDMENTS.some((name) => isRecord(fieldOf(decision, name)))
      );
    },
  },
  "item/fileChange/requestApproval": {
    expected: `{ decision } with one of ${DECISIONS.join(", ")}`,
    fits: (answer) => isOneOf(fieldOf(answer, "decision"), DECISIONS),
  },
  "item/permissions/requestApproval": {
    expected: `{ permissions, scope } with the permissions that are granted, or {} for none`,
    fits: (answer) =>
      isRecord(fieldOf(answer, "permissions")) &&
      isOneOf(fieldOf(answer, "scope") ?? "turn", ["turn", "session"]),
  },
  "item/tool/requestUserInput": {
    expected: `{ answers } by question id, such as { answers: { color: { answers: ["red"] } } }`,
    fits(answer) {
      const answers = fieldOf(answer, "answers");
      return (
        isRecord(answers) &&
        Object.values(answers).every((each) => isTextList(fieldOf(each, "answers")))
      );
    },
  },
  "mcpServer/elicitation/request": {
    expected: `{ action, content } with the action accept, decline or cancel`,
    fits: (answer) => isOneOf(fieldOf(answer, "action"), ["accept", "decline", "cancel"]),
  },
};

export function isPromptMethod(method: string): method is PromptMethod {
  return method.includes("/") && Object.hasOwn(FORMS, method);
}

export function answerFormOf(prompt: Prompt): AnswerForm {
  return FORMS[prompt.type === "request" ? prompt.method : prompt.type];
}

/** An answer as the log may show it. Only the answers to questions that are known not to be secret stay. */
export function withoutSecrets(prompt: Prompt, answer: unknown): unknown {
  if (prompt.type === "question") return publicAnswers(prompt.questions, answer);
  if (prompt.type === "approval") return answer;
  if (prompt.method === "item/tool/requestUserInput")
    return { answers: publicAnswers(prompt.params.questions, fieldOf(answer, "answers")) };
  // An MCP server's form does not say which of its fields are secret.
  if (prompt.method === "mcpServer/elicitation/request")
    return { action: fieldOf(answer, "action") };
  return answer;
}

function publicAnswers(
  questions: { id: string; isSecret?: boolean | undefined }[] | undefined,
  answers: unknown,
): Answers {
  // The questions are as Codex sent them, so they may be malformed.
  const asked = [questions].flat().filter((each) => isRecord(each));
  const isPublic = (id: string): boolean =>
    asked.some((each) => each?.id === id) &&
    !asked.some((each) => each?.id === id && each.isSecret);
  const given = Object.entries(isRecord(answers) ? answers : {});
  return Object.fromEntries(given.filter(([id]) => isPublic(id))) as Answers;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function fieldOf(value: unknown, name: string): unknown {
  return isRecord(value) ? value[name] : undefined;
}

function isOneOf(value: unknown, choices: string[]): boolean {
  return typeof value === "string" && choices.includes(value);
}

function isTextList(value: unknown): boolean {
  return Array.isArray(value) && value.every((each) => typeof each === "string");
}
