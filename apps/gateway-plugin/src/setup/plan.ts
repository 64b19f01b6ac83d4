/** What is shown first, and what is done once the operator agrees. */
export interface Plan {
  /** Lines under their headings. A heading with none is not shown. */
  sections: Record<string, string[]>;
  /** Resolves to a closing message. */
  apply(signal: AbortSignal): Promise<string>;
}

export function describePlan({ sections }: Plan): string {
  return Object.entries(sections)
    .filter(([, lines]) => lines.length > 0)
    .map(([heading, lines]) => `${heading}:\n${lines.map((line) => `  - ${line}\n`).join("")}`)
    .join("\n");
}
