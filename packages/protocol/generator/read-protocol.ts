import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Schema, type SchemaObject, type Shape, toShape } from "./json-schema.ts";
import { INSTALLED_VERSION, runCodex } from "./run-codex.ts";

export interface Method {
  name: string;
  params: Shape;
  /** Absent for a notification. */
  result?: Shape;
}

export interface Protocol {
  version: string;
  models: { id: string }[];
  types: Record<string, Shape>;
  maps: Record<
    "ClientRequests" | "ClientNotifications" | "ServerRequests" | "ServerNotifications",
    Method[]
  >;
}

interface BundledModel {
  slug: string;
  display_name: string;
  visibility: string;
  input_modalities: string[];
}

/**
 * The dump does not link a request to its response. `FooParams` is answered by `FooResponse`, and
 * `foo/bar` by `FooBarResponse`; these are the methods that follow neither rule.
 */
const IRREGULAR_RESPONSES: Record<string, string> = {
  "account/gatewayOAuth/cancel": "GatewayOAuthCancelResponse",
  "account/logout": "LogoutAccountResponse",
  "account/securitySetup/read": "GetAccountSecuritySetupResponse",
  "account/workspaceMessages/read": "GetWorkspaceMessagesResponse",
  "accountSession/list": "AccountSessionsResponse",
  "config/batchWrite": "ConfigWriteResponse",
  "config/mcpServer/reload": "McpServerRefreshResponse",
  "config/value/write": "ConfigWriteResponse",
  "externalAgentConfig/import/readHistories": "ExternalAgentConfigImportHistoriesReadResponse",
  "modelProvider/default/set": "ConfigWriteResponse",
};

/** Asks the installed `@openai/codex` to describe its own protocol. */
export function readProtocol(): Protocol {
  using folder = mkdtempDisposableSync(join(tmpdir(), "codex-schema-"));
  runCodex(
    ["app-server", "generate-json-schema", "--experimental", "--out", folder.path],
    folder.path,
  );
  const text = readFileSync(join(folder.path, "codex_app_server_protocol.schemas.json"), "utf8");
  const { v2, ...v1 } = JSON.parse(text).definitions;
  const catalogue: BundledModel[] = JSON.parse(
    runCodex(["debug", "models", "--bundled"], folder.path),
  ).models;
  const models = catalogue.map((model) => ({
    id: model.slug,
    displayName: model.display_name,
    hidden: model.visibility !== "list",
    inputModalities: model.input_modalities,
  }));
  return { ...parseProtocol(INSTALLED_VERSION, { ...v1, ...v2 }), models };
}

export function parseProtocol(version: string, definitions: Record<string, Schema>): Protocol {
  const { ClientRequest, ClientNotification, ServerRequest, ServerNotification, ...named } =
    definitions;
  const types = Object.fromEntries(
    Object.entries(named).map(([name, schema]) => [name, toShape(schema)]),
  );
  const withResult = (method: Method): Method => ({ ...method, result: resultOf(method, types) });
  return {
    version,
    models: [],
    types,
    maps: {
      ClientRequests: methodsOf(ClientRequest).map(withResult),
      ClientNotifications: methodsOf(ClientNotification),
      ServerRequests: methodsOf(ServerRequest).map(withResult),
      ServerNotifications: methodsOf(ServerNotification),
    },
  };
}

function methodsOf(union: Schema | undefined): Method[] {
  return ((union as SchemaObject).oneOf as SchemaObject[]).map(({ properties = {} }) => ({
    name: String((properties.method as SchemaObject).enum?.[0]),
    params: toShape(properties.params ?? { type: "null" }),
  }));
}

function resultOf({ name, params }: Method, types: Record<string, Shape>): Shape {
  const ref = (params.kind === "union" ? params.members : [params]).find((s) => s.kind === "ref");
  const response = [
    IRREGULAR_RESPONSES[name],
    ref?.name.replace(/Params$/, "Response"),
    `${name.replace(/(?:^|\/)(.)/g, (_, letter: string) => letter.toUpperCase())}Response`,
  ].find((candidate) => candidate?.endsWith("Response") && candidate in types);
  return response ? { kind: "ref", name: response } : { kind: "unknown" };
}
