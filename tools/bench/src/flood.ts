import { join } from "node:path";
import type { Target } from "./contender.ts";

export const DELTA: string = "word ";

export function floodServer(
  count: number,
  wordsEach: number = 1,
): Pick<Target, "command" | "args"> {
  return {
    command: process.execPath,
    args: [join(import.meta.dirname, "flood-server.ts"), String(count), String(wordsEach)],
  };
}
