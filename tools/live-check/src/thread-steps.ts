// The steps that need only the client and one thread.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { tool } from "@codex-harness/client";
import { shellScriptOf } from "@codex-harness/client/internal";
import { z } from "zod";
import { answerOf, expectWord, quote, type Step, TRY_AGAIN } from "./step.ts";

const turn: Step = {
  name: "turn",
  cure: "Check the model and provider in Codex's config.toml, or try another with --model.",
  async run({ word, signal, openThread }) {
    await using thread = await openThread();
    expectWord(word, await answerOf(thread.run(`Reply with only this word: ${word}`, { signal })));
    return `${thread.model} answered`;
  },
};

const hostTool: Step = {
  name: "tool",
  cure: TRY_AGAIN,
  async run({ word, signal, openThread }) {
    let called = false;
    const wordOfTheDay = tool({
      name: "word_of_the_day",
      description: "Gives the word of the day",
      input: z.object({}),
      run() {
        called = true;
        return word;
      },
    });
    await using thread = await openThread({ tools: [wordOfTheDay] });
    const prompt = "Call the tool word_of_the_day, and reply with only what it gives.";
    const answer = await answerOf(thread.run(prompt, { signal }));
    if (!called) throw new Error(`The model did not call the tool. It said ${quote(answer)}.`);
    expectWord(word, answer);
    return "the model called a tool of ours, and read its result";
  },
};

const approval: Step = {
  name: "approval",
  cure: 'Run it again, since a model may reword a command. If it fails again, run "pnpm start doctor".',
  async run({ cwd, signal, openThread }) {
    const file = "approved.txt";
    const wanted = `touch ${file}`;
    const asked: string[] = [];
    await using thread = await openThread({
      handlers: {
        // The command leaves the sandbox and nobody is watching, so only this very one may run.
        "item/commandExecution/requestApproval": (request) => {
          const script = shellScriptOf(request.command ?? "");
          const exact = script === wanted && request.cwd === cwd;
          asked.push(exact ? wanted : `${script} (in ${request.cwd})`);
          return { decision: exact ? "accept" : "decline" };
        },
      },
    });
    const prompt = `Run exactly this shell command in the current folder, and no other: ${wanted}\nThe sandbox is read-only, so request escalated permissions for it.`;
    const answer = await answerOf(thread.run(prompt, { signal }));
    if (asked.length === 0)
      throw new Error(`Codex asked for no approval. The model said ${quote(answer)}.`);
    if (!asked.includes(wanted))
      throw new Error(`Codex asked to run ${quote(asked.join("; "))}, which was declined.`);
    if (!existsSync(join(cwd, file))) throw new Error("The approved command left no file.");
    return `Codex asked, and ran "${wanted}" once it was approved`;
  },
};

const compaction: Step = {
  name: "compaction",
  cure: "Check that your provider can compact this model's threads, or try another with --model.",
  async run({ word, signal, openThread }) {
    await using thread = await openThread();
    await answerOf(thread.run(`Our project is called ${word}. Reply with only: OK`, { signal }));
    await answerOf(thread.compact({ signal }));
    const question = "What is our project called? Reply with only its name.";
    expectWord(word, await answerOf(thread.run(question, { signal })));
    return "the thread was compacted, and still knew what it had been told";
  },
};

const structured: Step = {
  name: "structured",
  cure: "Check that your provider takes a strict output schema, or try another model with --model.",
  async run({ word, signal, openThread }) {
    await using thread = await openThread();
    const output = z.object({
      word: z.string(),
      rhymes: z.array(z.string()),
      note: z.string().nullable(),
    });
    const prompt = `Give the word ${word}, exactly as it is written, and two words that rhyme with it.`;
    const answering = thread.run(prompt, { output, signal });
    await answerOf(answering);
    expectWord(word, (await answering.result).output?.word ?? "");
    return "the provider took an output schema, and the answer fits it";
  },
};

export const THREAD_STEPS: readonly Step[] = [turn, hostTool, approval, compaction, structured];
