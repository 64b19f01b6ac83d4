// Commands about the app-server as a whole.
import { messageOf } from "@codex-harness/client";
import { usersWords } from "@codex-harness/harness";
import { listThreads } from "@codex-harness/supervision";
import { clip, type Context, type Report, table, when } from "./command.ts";
import * as parts from "./server-parts.ts";

const THREADS_SHOWN = 20;

/** Runs parts side by side. One that fails is reported in its place, and leaves the rest. */
function gather(
  { harness, host, request }: Context,
  wanted: Record<string, parts.Part>,
  form: "brief" | "text",
): Promise<Report<Record<string, unknown>>> {
  return harness.withCodex(
    host,
    async (codex) => {
      const reports = await Promise.all(
        Object.entries(wanted).map(async ([name, part]) => {
          const { data, [form]: text } = await part(codex, request.cwd ?? process.cwd()).catch(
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

const connection: parts.Part = async ({ version, codexHome }) => {
  const text = `Codex ${version}, home ${codexHome}`;
  return { data: { version, codexHome }, text, brief: text };
};

const alone =
  (part: parts.Part) =>
  async ({ harness, host, request }: Context): Promise<Report> => {
    const { data, text } = await harness.withCodex(
      host,
      (codex) => part(codex, request.cwd ?? process.cwd()),
      request.signal,
    );
    return { data, text };
  };

export function status(context: Context): Promise<Report> {
  const { models, login: account, rateLimits, mcp, skills } = parts;
  return gather(context, { connection, models, account, rateLimits, mcp, skills }, "brief");
}

export function account(context: Context): Promise<Report> {
  return gather(context, { account: parts.login, rateLimits: parts.rateLimits }, "text");
}

export const models: (context: Context) => Promise<Report> = alone(parts.models);
export const mcp: (context: Context) => Promise<Report> = alone(parts.mcp);
export const skills: (context: Context) => Promise<Report> = alone(parts.skills);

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
        when(row.updatedAt),
        row.sessions.join(", "),
        clip(row.title, 60),
      ]);
      return { data, text: table(rows, filter ? "No recent thread matches." : "No threads.") };
    },
    request.signal,
  );
}
