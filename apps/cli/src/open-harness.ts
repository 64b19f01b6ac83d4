import { join } from "node:path";
import {
  createHarness,
  type Harness,
  type Settings,
  type ThreadDetails,
} from "@codex-harness/harness";
import { openSessions, type Sessions } from "@codex-harness/sessions";
import { openTrajectories } from "@codex-harness/trajectory";
import { openTranscripts, type Transcripts } from "@codex-harness/transcript-mirror";
import { alsoRewinding, InputHistory } from "./input-history.ts";

/** Composes the packages on a state folder. `resources` closes them. */
export function openHarness(
  settings: Settings,
  folder: string,
  resources: AsyncDisposableStack,
  sessions: Sessions<ThreadDetails> = resources.use(openSessions(folder)),
): { harness: Harness; transcripts: Transcripts } {
  const transcripts = resources.use(openTranscripts(join(folder, "transcripts.sqlite")));
  const trajectories = resources.use(openTrajectories(join(folder, "trajectories")));
  return {
    harness: resources.use(
      createHarness({ settings, sessions, trajectories, toolNamespace: "openclaw" }),
    ),
    transcripts: {
      ...transcripts,
      session: (name) => alsoRewinding(new InputHistory(folder), transcripts.session(name)),
    },
  };
}
