import { resolve } from "node:path";
import type { Instructions, TextFile } from "@codex-harness/harness";
import { readText } from "./files.ts";
import { isLastingFile, type SessionOptions } from "./session-options.ts";

/** Reads the persona and memory files, as they now are, and adds them to what the plugins give. */
export function instructionsReader(
  { persona = [], memory }: SessionOptions,
  fromPlugins: Instructions = {},
): () => Promise<Instructions> {
  const personaReaders = persona.map((path) => fileReader(path, "persona file"));
  const readMemory = memory === undefined ? undefined : fileReader(memory, "memory file");
  return async () => ({
    ...fromPlugins,
    persona: [
      ...(fromPlugins.persona ?? []),
      ...(await Promise.all(personaReaders.map((read) => read()))),
    ],
    memory: readMemory ? await readMemory() : fromPlugins.memory,
  });
}

function fileReader(path: string, role: string): () => Promise<TextFile> {
  // A pipe can be read only once.
  const readsAgain = isLastingFile(path);
  let content: string | undefined;
  return async () => {
    if (readsAgain || content === undefined) content = await readText(path, role);
    return { path: resolve(path), content };
  };
}
