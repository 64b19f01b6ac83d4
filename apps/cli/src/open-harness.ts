import {
  createHarness,
  type Harness,
  type Settings,
  type ThreadDetails,
} from "@codex-harness/harness";
import { openSessions } from "@codex-harness/sessions";

/** Composes the packages on a state folder. `resources` closes them. */
export function openHarness(
  settings: Settings,
  folder: string,
  resources: AsyncDisposableStack,
): Harness {
  const sessions = resources.use(openSessions<ThreadDetails>(folder));
  return resources.use(createHarness({ settings, sessions }));
}
