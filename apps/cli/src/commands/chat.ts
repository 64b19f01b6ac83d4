import { Conversation } from "../chat/conversation.ts";
import { readImage } from "../files.ts";
import { type Flags, newSessionName, setUp } from "../set-up.ts";
import { reserveStdout } from "../stdout.ts";

export async function chat(
  prompt: string | undefined,
  flags: Flags & { image?: string[] },
): Promise<number> {
  const atTerminal = [process.stdin, process.stdout, process.stderr].every(({ isTTY }) => isTTY);
  const interactive = atTerminal && !flags.json && process.env.TERM !== "dumb";
  if (!interactive) reserveStdout();
  await using resources = new AsyncDisposableStack();
  const images = await Promise.all((flags.image ?? []).map(readImage));
  const { session = newSessionName("chat") } = flags;
  const parts = await setUp(flags, resources, session);
  const conversation = new Conversation(parts, await parts.forSession(session), images);
  if (interactive)
    return await (await import("../chat/interactive.ts")).interact(conversation, prompt);
  return await (
    await import("../chat/by-lines.ts")
  ).chatByLines(conversation, prompt, flags.json ?? false);
}
