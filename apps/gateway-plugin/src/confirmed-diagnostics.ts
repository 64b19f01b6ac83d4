// A command cannot ask for an approval, so the yes is a second command that quotes a token.
import { randomBytes } from "node:crypto";
import { type Context, runCommand } from "@codex-harness/commands";
import { COMMAND_NAME } from "./identity.ts";

const VALID_MINUTES = 5;

export class ConfirmedDiagnostics {
  /** One offer at most for each sender in each session. */
  readonly #offers: Map<string, { token: string; threadId: string; note: string; until: number }> =
    new Map();

  async run(context: Context, sender: string, argument: string): Promise<string> {
    const { harness, host, request } = context;
    const key = JSON.stringify([sender, request.session]);
    const threadId = (await harness.binding(request.session))?.threadId;
    const offer = this.#offers.get(key);
    this.#offers.delete(key);

    const quoted = /^confirm(?:\s+(\S+))?$/i.exec(argument);
    if (!quoted) {
      if (!threadId) throw new Error("This session has no thread. Run a turn in it first.");
      const token = randomBytes(6).toString("hex");
      const until = Date.now() + VALID_MINUTES * 60_000;
      this.#offers.set(key, { token, threadId, note: argument, until });
      return [
        "This would send the thread, its sub-agents' threads and Codex's logs to OpenAI, unredacted.",
        `Nothing has been sent. To send it, say within ${VALID_MINUTES} minutes:`,
        `/${COMMAND_NAME} diagnostics confirm ${token}`,
      ].join("\n");
    }
    if (
      !offer ||
      offer.token !== quoted[1] ||
      offer.threadId !== threadId ||
      offer.until < Date.now()
    )
      throw new Error(
        `That confirmation is not valid, so nothing was sent. Start again with /${COMMAND_NAME} diagnostics.`,
      );
    const agreed: Context = { ...context, host: { ...host, approve: () => "allow-once" } };
    return (await runCommand("diagnostics", agreed, offer.note)).text;
  }
}
