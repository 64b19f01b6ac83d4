import type { TurnEvent } from "@codex-harness/client";
import { type Attachment, attachmentsOf } from "@codex-harness/transcript-mirror";

/** How far one attempt at a turn has got. */
export class TurnProgress {
  /** The provider has accepted a request: the model has begun to say or do something. */
  answered: boolean = false;
  /** The turn has added more than its prompt to the conversation, so it cannot simply be sent again. */
  acted: boolean = false;
  compacting: boolean = false;
  /** Codex's reviewer has denied one of its calls. */
  wasDenied: boolean = false;
  hasPrompt: boolean = false;
  /** Those of the prompt. */
  attachments: Attachment[] = [];

  see(event: TurnEvent): void {
    switch (event.type) {
      case "text":
      case "reasoning":
        this.answered = true;
        return;
      case "tool":
      case "message":
      case "plan":
        this.answered = this.acted = true;
        return;
      case "input":
        if (this.hasPrompt) this.acted = true;
        else this.attachments = attachmentsOf(event.media);
        this.hasPrompt = true;
        return;
      case "compaction":
        this.compacting = event.phase === "start";
        return;
      case "review":
        this.wasDenied ||= event.status === "denied";
        return;
      default:
    }
  }
}
