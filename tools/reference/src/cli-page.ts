import { join } from "node:path";
import { execaNode } from "execa";
import { ROOT } from "./workspace.ts";

const CLI = join(ROOT, "apps/cli/src/main.ts");

const INTRODUCTION = `# CLI commands

This is what \`--help\` prints for each command. [The CLI](../cli.md) explains how they behave.`;

/** The help of the CLI and of each of its commands, exactly as a user gets it. */
export async function cliPage(): Promise<string> {
  return `${[INTRODUCTION, ...(await sectionsOf([]))].join("\n\n")}\n`;
}

async function sectionsOf(command: string[]): Promise<string[]> {
  const help = await runCli([...command, "--help"]);
  const sections = [
    `## \`${["codex-harness", ...command].join(" ")}\``,
    `\`\`\`text\n${help}\n\`\`\``,
  ];
  if (!/^Usage: .*\[command\]/.test(help)) return sections;
  for (const name of await subcommandsOf(command))
    sections.push(...(await sectionsOf([...command, name])));
  return sections;
}

/** Asks as a shell's completion does. Each line of the answer is a name, a tab and a summary. */
async function subcommandsOf(command: string[]): Promise<string[]> {
  const lines = (await runCli(["__complete", "--", ...command, ""])).split("\n");
  return lines.map((line) => line.replace(/\t.*/, "")).filter((name) => name !== "help");
}

async function runCli(args: string[]): Promise<string> {
  return (await execaNode(CLI, args, { env: { NO_COLOR: "1" } })).stdout;
}
