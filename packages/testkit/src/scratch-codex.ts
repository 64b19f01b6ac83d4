import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type HomeOptions, writeCodexHome } from "./codex-home.ts";
import type { Step } from "./model/reply.ts";
import { type ScriptedModel, startScriptedModel } from "./model/scripted-model.ts";
import type { ServiceOptions } from "./model/service.ts";

export interface ScratchOptions extends HomeOptions, ServiceOptions {
  script?: Step[];
  /** The project's files, by relative path. */
  files?: Record<string, string>;
}

export interface ScratchCodex extends AsyncDisposable {
  readonly model: ScriptedModel;
  /** A temporary folder that holds `home` and `cwd`, and is removed on close. */
  readonly root: string;
  readonly home: string;
  /** An empty project, but for `files`. */
  readonly cwd: string;
  /** Add these to Codex's environment. */
  readonly env: Record<string, string>;
  close(): Promise<void>;
}

/** A scripted model, a Codex home that uses it and calls nothing else, and a project folder. */
export async function scratchCodex(options: ScratchOptions = {}): Promise<ScratchCodex> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "codex-scratch-")));
  const [home, cwd] = [join(root, "codex-home"), join(root, "project")];
  await mkdir(cwd);
  for (const [path, text] of Object.entries(options.files ?? {})) {
    await mkdir(dirname(join(cwd, path)), { recursive: true });
    await writeFile(join(cwd, path), text);
  }
  const model = await startScriptedModel(options.script, options);

  async function close(): Promise<void> {
    await model.close();
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  }
  const homeEnv = await writeCodexHome(home, model, options).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  // HOME too, or the user's own skills and shell profile would shape what the model is sent.
  const env = { ...homeEnv, CODEX_HOME: home, HOME: root };
  return { model, root, home, cwd, env, close, [Symbol.asyncDispose]: close };
}
