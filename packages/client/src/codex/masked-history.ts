// Codex keeps its record of a thread exact. What is read of it through us is masked, as its events were.
import type { Secrets } from "@codex-harness/secrets";
import type { Connection } from "../connection/connection.ts";
import type { Request, RequestOptions } from "../rpc/requests.ts";
import { readConfig } from "../thread/user-config.ts";

const READS_HISTORY = /^thread\/(list|read|search|(turns|items|timeline)\/)/;
/** Callers act on these, so they stay exact even if a weak password is one of their words. */
const EXACT_FIELD = /^(id|type|status|phase|cwd|path|url|imageUrl|\w+(Id|Ids|Cursor|Path))$/;
/** Inside these, a tool has chosen the fields' names. */
const FREE_FORM_FIELD = /^(arguments|structuredContent)$/;

/** A connection's `request`, with secrets masked in the replies that hold threads' history. */
export function withMaskedHistory(connection: Connection): Request {
  const { secrets } = connection;
  const request = connection.request as (method: string, ...rest: unknown[]) => Promise<unknown>;

  async function readHistory(
    method: string,
    params: unknown,
    options: RequestOptions | undefined,
  ): Promise<unknown> {
    const [reply] = await Promise.all([
      request(method, params, options),
      // History can be read under a config that Codex cannot load.
      secrets.knowsUserConfig ||
        readConfig(connection, { signal: options?.signal }).catch(() => {}),
    ]);
    return maskRecord(secrets, reply);
  }
  return ((method: string, params?: unknown, options?: RequestOptions) =>
    READS_HISTORY.test(method)
      ? readHistory(method, params, options)
      : request(method, params, options)) as Request;
}

function maskRecord(secrets: Secrets, value: unknown): unknown {
  if (typeof value === "string") return secrets.mask(value);
  if (Array.isArray(value)) return value.map((each) => maskRecord(secrets, each));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([field, each]) => {
      if (EXACT_FIELD.test(field)) return [field, each];
      return [
        field,
        FREE_FORM_FIELD.test(field) ? secrets.maskAll(each) : maskRecord(secrets, each),
      ];
    }),
  );
}
