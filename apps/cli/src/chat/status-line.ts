import type { TurnEvent, Usage, WaitingOn } from "@codex-harness/client";
import { contextFill } from "@codex-harness/commands";
import { visibleWidth } from "@earendil-works/pi-tui";
import { paint, printable } from "../terminal.ts";

const DOING: Record<WaitingOn | "codex" | "stop", string> = {
  codex: "Starting",
  thread: "Session busy",
  model: "Waiting on model",
  connection: "Reconnecting",
  retry: "Retrying",
  tool: "Running a tool",
  approval: "Needs approval",
  user: "Needs an answer",
  compaction: "Compacting",
  subAgents: "Sub-agents",
  stop: "Stopping",
};
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
export const FRAME_MS: number = 100;

/** What the work waits on and for how long, how full the context is, and whatever else fits. */
export class StatusLine {
  model: string | undefined;
  usage: Usage | undefined;
  /** Shown until the next key. */
  hint: string | undefined;
  readonly #session: string;
  #waiting: { doing: string; since: number } | undefined;

  constructor(session: string) {
    this.#session = session;
  }

  get busy(): boolean {
    return this.#waiting !== undefined;
  }

  waitOn(what: keyof typeof DOING | undefined): void {
    const doing = what && (DOING[what] ?? what);
    if (doing !== this.#waiting?.doing)
      this.#waiting = doing ? { doing, since: Date.now() } : undefined;
  }

  see(event: TurnEvent): void {
    if (event.type === "usage") this.usage = event.usage;
    if (event.type === "waiting" && this.#waiting?.doing !== DOING.stop) this.waitOn(event.on);
  }

  render(columns: number): string {
    const context = this.usage && contextFill(this.usage);
    const rest = this.#waiting
      ? [context, this.hint ?? "Ctrl-C stops", this.model]
      : [this.hint, context, this.#session, this.model, "/help"];
    const lead = this.#lead();
    // The first part always shows. The others do so, in order, while they fit.
    const parts = [lead, ...rest].flatMap((part) =>
      part ? printable(part).replaceAll("\n", " ") : [],
    );
    while (parts.length > 1 && visibleWidth(parts.join(" · ")) > columns) parts.pop();
    return parts
      .map((part) => paint(part, part === lead ? "cyan" : part === this.hint ? "yellow" : "dim"))
      .join(paint(" · ", "dim"));
  }

  #lead(): string | undefined {
    if (!this.#waiting) return undefined;
    const seconds = Math.floor((Date.now() - this.#waiting.since) / 1000);
    const time = seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
    const frame = SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length];
    return `${frame} ${this.#waiting.doing} ${time}`;
  }
}
