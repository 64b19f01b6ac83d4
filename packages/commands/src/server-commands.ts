// Commands about the app-server as a whole.
import { messageOf } from "@codex-harness/client";
import { usersWords } from "@codex-harness/harness";
import { listThreads } from "@codex-harness/supervision";
import { clip, type Context, localTime, type Report, table } from "./command.ts";
import * as sections from "./status-sections.ts";

const THREADS_SHOWN = 20;

/** Runs sections side by side. One that fails is reported in its place, and the rest are still shown. */
function combineSections(
  { harness, host, request }: Context,
  wanted: Record<string, sections.Section>,
  form: "brief" | "text",
): Promise<Report<Record<string, unknown>>> {
  return harness.withCodex(
    host,
    async (codex) => {
      const reports = await Promise.all(
        Object.entries(wanted).map(async ([name, section]) => {
          const { data, [form]: text } = await section(codex, request.cwd ?? process.cwd()).catch(
            (error: unknown) => {
              const line = `unavailable (${messageOf(error)})`;
              return { data: { error: messageOf(error) }, brief: line, text: line };
            },
          );
          return { name, data, text };
        }),
      );
      const rows = reports.map(({ name, text }) => [
        name.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`),
        text,
      ]);
      return {
        data: Object.fromEntries(reports.map(({ name, data }) => [name, data])),
        text: table(rows, ""),
      };
    },
    request.signal,
  );
}

const connection: sections.Section = async ({ version, codexHome }) => {
  const text = `Codex ${version}, home ${codexHome}`;
  return { data: { version, codexHome }, text, brief: text };
};

const commandFor =
  (section: sections.Section) =>
  async ({ harness, host, request }: Context): Promise<Report> => {
    const { data, text } = await harness.withCodex(
      host,
      (codex) => section(codex, request.cwd ?? process.cwd()),
      request.signal,
    );
    return { data, text };
  };

export function status(context: Context): Promise<Report> {
  const { models, login: account, rateLimits, mcp, skills } = sections;
  return combineSections(
    context,
    { connection, models, account, rateLimits, mcp, skills },
    "brief",
  );
}

export function account(context: Context): Promise<Report> {
  return combineSections(
    context,
    { account: sections.login, rateLimits: sections.rateLimits },
    "text",
  );
}

export const models: (context: Context) => Promise<Report> = commandFor(sections.models);
export const mcp: (context: Context) => Promise<Report> = commandFor(sections.mcp);
export const skills: (context: Context) => Promise<Report> = commandFor(sections.skills);

export function threads({ harness, host, request }: Context, filter: string = ""): Promise<Report> {
  return harness.withCodex(
    host,
    async (codex) => {
      const sessions = Map.groupBy(await harness.bindings(), ({ threadId }) => threadId);
      const sessionsOf = (id: string): string[] =>
        sessions.get(id)?.map(({ session }) => session) ?? [];
      const page = await listThreads(
        codex,
        { search: filter, limit: THREADS_SHOWN },
        { signal: request.signal, usersWords, labelsOf: ({ id, cwd }) => [cwd, ...sessionsOf(id)] },
      );
      const data = page.threads.map(({ id, title, cwd, updatedAt }) => ({
        id,
        title,
        cwd,
        updatedAt,
        sessions: sessionsOf(id),
      }));
      const rows = data.map((row) => [
        row.id,
        localTime(row.updatedAt),
        row.sessions.join(", "),
        clip(row.title, 60),
      ]);
      return { data, text: table(rows, filter ? "No recent thread matches." : "No threads.") };
    },
    request.signal,
  );
}
