import type { FileEdit } from "./events.ts";

/** Something that needs a person's yes. */
export type Approval = {
  toolCallId?: string | undefined;
  reason?: string | undefined;
  /** An equal request may mean something else next time, so `allow-always` counts as `allow-once`. */
  once?: true;
} & (
  | {
      kind: "command";
      command: string;
      cwd: string;
      /** What it may reach beyond the sandbox, if Codex asks for less than leaving it. */
      access?: object | undefined;
    }
  /** Typing into a terminal that runs outside the sandbox. */
  | { kind: "input"; command: string; cwd: string }
  | {
      kind: "patch";
      edits: FileEdit[];
      /** A folder that becomes writable too. */ grantRoot?: string | undefined;
    }
  /** More access for the rest of the turn, or to one network host. */
  | { kind: "permissions"; access: object; cwd: string }
  | { kind: "mcp"; server: string; tool: string; input: unknown }
  /** A question of the caller's own, such as a policy's. */
  | { kind: "policy"; title: string; toolName: string; input: unknown; cwd: string }
);

export type Decision = "allow-once" | "allow-always" | "deny";

export interface Question {
  id: string;
  header: string;
  question: string;
  options: { label: string; description: string }[];
  /** An answer that is none of the options is welcome too. */
  isOther: boolean;
  isSecret: boolean;
}

/** Each question's answers, by its id. */
export type Answers = Record<string, string[]>;
