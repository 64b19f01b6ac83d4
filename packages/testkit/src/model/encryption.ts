// The service encrypts reasoning and summaries for the account that asked. Here they are only
// labelled with that account, so that a test can still read them.

export function encryptFor(account: string, text: string): string {
  return `${text} [encrypted for ${account}]`;
}

/** The account that `content` was made for. Content that a script wrote itself has none. */
export function ownerOf(content: unknown): string | undefined {
  return typeof content === "string" ? /\[encrypted for (.+)\]$/.exec(content)?.[1] : undefined;
}
