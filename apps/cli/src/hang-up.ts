import { isatty } from "node:tty";

/**
 * Node undoes what `nohup` did to SIGHUP before our code runs. What remains of `nohup` is that no
 * output goes to a terminal, and such a command has nothing to lose when its terminal closes.
 */
export const hangUpStops: boolean = isatty(1) || isatty(2);

export function surviveHangUp(): void {
  if (!hangUpStops) process.on("SIGHUP", () => {});
}
