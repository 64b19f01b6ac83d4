// The one place that decides what the model is sent. It is pure.
//
// Codex applies changed developer instructions only after a compaction, so none are used. Everything
// is a named section of `additionalContext`, which Codex appends when, and only when, it changes.
// That keeps each request a prefix of the next, so prompt caching holds.
import { hash } from "node:crypto";
import { basename } from "node:path";
import { CodexError, type Input, type InputPart } from "@codex-harness/client";
import type { PromptAddition } from "@codex-harness/policy";
import { heartbeatGuidance } from "./heartbeat.ts";
import type { Heartbeat, Instructions, TextFile } from "./instructions.ts";

/** Marks the parts of a turn's input that are ours, and so are not the user's words. */
const ADDED = "<added_by_host>";
const WITHDRAWN = "The earlier text under this tag no longer applies.";
/** About 100,000 tokens. */
const MOST_BYTES = 400_000;

export interface PromptSources {
  input: Input;
  /** Words of the harness's own, to follow the input. */
  remark?: string | undefined;
  instructions: Instructions;
  /** Set only on a heartbeat turn. */
  heartbeat: Heartbeat | undefined;
  additions: readonly PromptAddition[];
  /** Sections of the harness's own. */
  ownSections: Record<string, string | undefined>;
  /** Codex cuts the middle out of a longer section. */
  sectionBytes: number;
  sent: SentInstructions;
}

/** What a thread has been sent before. It is stored with the binding. */
export interface SentInstructions {
  /** Every section that it has ever had. Codex cannot take one back, so a missing one is withdrawn in words. */
  sections?: string[] | undefined;
  /** A digest of the files last given as input. */
  files?: string | undefined;
}

export interface Prompt {
  input: InputPart[];
  additionalContext: Record<string, { kind: "application"; value: string }>;
  sent: SentInstructions;
}

export function buildPrompt(sources: PromptSources): Prompt {
  const { input, instructions, additions, sent } = sources;
  const { memory, bootstrap } = instructions;
  const files = (memory?.searchable ? [] : [bootstrap, memory]).flatMap((file) =>
    file?.content.trim() ? quote(file) : [],
  );
  const sections = Object.entries(sectionsOf(sources)).flatMap(([name, text]) =>
    split(name, text?.trim() ?? "", sources.sectionBytes),
  );
  requireFit([...files, ...sections.map(([, text]) => text)]);

  const values = new Map([
    ...(sent.sections ?? []).map((name) => [name, WITHDRAWN] as const),
    ...sections,
  ]);
  const digest = files.length > 0 ? hash("sha256", files.join("\n"), "base64url") : undefined;
  return {
    input: [
      ...added([
        ...(digest === sent.files ? [] : files),
        ...additions.map(({ prependContext }) => prependContext),
      ]),
      // A user's text that looks like ours would be left out of the mirror.
      ...[input]
        .flat()
        .map((part) => (typeof part === "string" && !isUsersOwn(part) ? ` ${part}` : part)),
      ...added([sources.remark, ...additions.map(({ appendContext }) => appendContext)]),
    ],
    additionalContext: Object.fromEntries(
      [...values].map(([name, value]) => [name, { kind: "application", value }]),
    ),
    sent: { sections: [...values.keys()], files: digest },
  };
}

/** Texts of ours as parts of a turn's input. */
function added(texts: (string | undefined)[]): string[] {
  return texts.flatMap((text) => (text?.trim() ? `${ADDED}\n${text}\n</added_by_host>` : []));
}

export function isUsersOwn(text: string): boolean {
  return !text.startsWith(ADDED);
}

/** The user's own words, from a turn's input that Codex has joined into one text, as in a thread's title. */
export function usersWords(text: string): string {
  return text.replace(/<added_by_host>.*?(<\/added_by_host>|$)/gs, "").trim();
}

function sectionsOf({
  instructions,
  heartbeat,
  additions,
  ownSections,
}: PromptSources): Record<string, string | undefined> {
  const { persona = [], guidance = {}, skills, memory } = instructions;
  const joined = (texts: (string | undefined)[]): string => texts.filter(Boolean).join("\n\n");
  const sections: Record<string, string | undefined> = {};
  const add = (name: string, text: string | undefined): void => {
    const tag = name.replace(/[^\w.-]/g, "_");
    sections[tag] = joined([sections[tag], text]);
  };
  for (const file of persona)
    if (file.content.trim()) add(`persona_${basename(file.path)}`, quote(file));
  for (const [name, text] of Object.entries(guidance)) add(`host_${name}`, text);
  add("skills", skills);
  if (memory?.searchable && memory.content.trim())
    add(
      "memory",
      `Long-term memory is in ${memory.path}. Use the memory tools to look things up in it.`,
    );
  add("heartbeat", heartbeat && heartbeatGuidance(heartbeat));
  add(
    "plugins",
    joined(
      additions.flatMap((each) => [
        each.prependSystemContext,
        each.systemPrompt,
        each.appendSystemContext,
      ]),
    ),
  );
  return { ...sections, ...ownSections };
}

function quote({ path, content }: TextFile): string {
  return `The current text of ${path}, in place of any earlier one:\n\n${content.trim()}`;
}

function split(name: string, text: string, bytes: number): [string, string][] {
  const parts: [string, string][] = [];
  for (let rest = text; rest;) {
    const { read } = new TextEncoder().encodeInto(
      rest,
      new Uint8Array(Math.min(bytes, rest.length * 3)),
    );
    parts.push([
      parts.length === 0 ? name : `${name}_continued_${parts.length}`,
      rest.slice(0, read),
    ]);
    rest = rest.slice(read);
  }
  return parts;
}

function requireFit(texts: string[]): void {
  const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  if (bytes <= MOST_BYTES) return;
  throw new CodexError(
    "limit",
    `The persona, memory and other instructions come to ${bytes} bytes, over the limit of ${MOST_BYTES}. Shorten them.`,
  );
}
