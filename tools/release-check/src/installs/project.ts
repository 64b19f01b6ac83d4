import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";

type Environment = Record<string, string | undefined>;

/** What would point a run at this checkout, or at the user's own Codex or gateway. */
const LEFT_OUT =
  /^(CODEX_|OPENAI_|OPENCLAW_|NODE_PATH$|npm_(?!config_(registry|cache|userconfig|cafile|.*proxy)$))/;

/** The machine's own programs, whatever their versions. */
export const MACHINE_PATH: string = (process.env.PATH ?? "")
  .split(delimiter)
  .filter((folder) => !folder.includes("node_modules"))
  .join(delimiter);
export const PATH_WITH_NODE_24: string = dirname(process.execPath) + delimiter + MACHINE_PATH;

/** A stranger's folder, which has nothing of this checkout. */
export interface Project {
  folder: string;
  /** Resolves with what the command printed, and rejects with it if the command fails. */
  run(command: string[], env?: Environment): Promise<string>;
  install(specs: string[], env?: Environment): Promise<string>;
}

export function newProject(folder: string, PATH: string = PATH_WITH_NODE_24): Project {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }\n');
  const inherited = Object.entries(process.env).filter(([name]) => !LEFT_OUT.test(name));
  const run: Project["run"] = async ([program = "", ...args], more) => {
    const env = { ...Object.fromEntries(inherited), PATH, ...more };
    const options = { cwd: folder, env, extendEnv: false, timeout: 900_000 };
    return (await execa(program, args, { ...options, stdin: "ignore" })).stdout;
  };
  const install: Project["install"] = (specs, env) =>
    run(["npm", "install", "--no-audit", "--prefer-offline", ...specs], env);
  return { folder, run, install };
}

/** For a run with a scratch `HOME`, where npm would otherwise ask the registry for news of itself. */
export const QUIET_NPM: Environment = { npm_config_update_notifier: "false" };
