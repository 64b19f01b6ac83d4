// The steps that rest on what the service accepts, which the scripted model can only imitate.
import type { HostTool } from "@codex-harness/harness";
import { expectWord, quote, type Step, TRY_AGAIN } from "./step.ts";

const BLUE_SQUARE =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQMAAACQp+OdAAAAA1BMVEUAAP+KeNJXAAAAD0lEQVR42mNgGAWjgHwAAAJAAAHgTR1EAAAAAElFTkSuQmCC";

function toolThatGives(name: string, result: string): HostTool {
  return {
    name,
    description: `Gives the ${name.replaceAll("_", " ")}`,
    parameters: { type: "object" },
    execute: () => result,
  };
}

const toolChange: Step = {
  name: "new tool",
  cure: TRY_AGAIN,
  async run({ word, openSession }) {
    await using session = openSession();
    const before = await session.say("Reply with only: OK", [toolThatGives("time_of_day", "noon")]);
    const after = await session.say(
      "Call the tool word_of_the_day, and reply with only what it gives.",
      [toolThatGives("word_of_the_day", word)],
    );
    if (after.threadId !== before.threadId)
      throw new Error(`The session left its thread. ${after.notices.join(" ")}`);
    if (!after.calls.includes("word_of_the_day"))
      throw new Error(`The model did not call the new tool. It said ${quote(after.text)}.`);
    expectWord(word, after.text);
    return `the model called a tool that came after its thread began; ${Math.round(100 * after.cachedShare)}% of the input was cached`;
  },
};

const move: Step = {
  name: "move",
  cure: `${TRY_AGAIN} If the provider refused something, please report it with this output.`,
  async run({ word, openSession }) {
    await using session = openSession();
    const before = await session.say(
      [
        'Call the tool word_of_the_day, and run the shell command "echo hello". Then reply with only: OK',
        { type: "image", url: BLUE_SQUARE },
      ],
      [toolThatGives("word_of_the_day", word)],
    );
    if (!before.calls.includes("word_of_the_day") || !before.calls.includes("exec"))
      throw new Error(`The model did not make both calls. It said ${quote(before.text)}.`);
    await session.detach();
    const after = await session.say(
      "Call no tool. What did word_of_the_day give earlier, and what colour was my picture?",
      // Only the history has the word now.
      [toolThatGives("word_of_the_day", "forgotten")],
    );
    // The harness cures a refusal by leaving more out, which would hide it from this check.
    const refusal = after.notices.find((notice) => notice.includes("refused"));
    if (refusal) throw new Error(refusal);
    expectWord(word, after.text);
    expectWord("blue", after.text);
    return "a new thread was given a message, an image and two calls, and the model read them";
  },
};

export const SESSION_STEPS: readonly Step[] = [toolChange, move];
