// Which of a turn's messages make up its answer.

export interface Answer {
  itemId: string;
  text: string;
  /** The model itself marked this message as its last word, and no input has come since. */
  final: boolean;
}

export interface Reply {
  /** The newest. */
  readonly answer: Answer | undefined;
  /** The final answers before it that belong to the same reply, oldest first. */
  readonly earlierAnswers: readonly string[];
  /** A steer has come since the newest, so the next one starts a new reply. */
  readonly steered: boolean;
}

export const NO_REPLY: Reply = { answer: undefined, earlierAnswers: [], steered: false };

/** A message with no phase may be mere commentary, so the next one replaces it. */
export function withAnswer({ answer, earlierAnswers, steered }: Reply, next: Answer): Reply {
  const earlier = steered ? [] : [...earlierAnswers, ...(answer?.final ? [answer.text] : [])];
  // A request that is tried again may give the same answer again.
  const different = earlier.filter((text) => text.trim() !== next.text.trim());
  return { answer: next, earlierAnswers: different, steered: false };
}

export function afterInput({ answer, earlierAnswers }: Reply): Reply {
  return { answer: answer && { ...answer, final: false }, earlierAnswers, steered: true };
}

export function replyText({ answer, earlierAnswers }: Reply): string {
  return [...earlierAnswers, ...(answer ? [answer.text] : [])].join("\n\n");
}
