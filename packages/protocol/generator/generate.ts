// Writes src/generated from the pinned Codex. Runs on install; the output is not committed.
import { mkdirSync, writeFileSync } from "node:fs";
import { emitSchemas } from "./emit-schemas.ts";
import { emitTypes } from "./emit-types.ts";
import { readProtocol } from "./read-protocol.ts";

const protocol = readProtocol();
const folder = new URL("../src/generated/", import.meta.url);
const header = `// Generated from the schema of Codex ${protocol.version}. Do not edit.`;
const modelFields = Object.keys(protocol.models[0] ?? {}).map((field) => `"${field}"`);
const files = {
  "types.ts": `${header}\n${emitTypes(protocol)}\n`,
  "schemas.ts": `${header}\n${emitSchemas(protocol)}\n`,
  "pinned.ts": `${header}
import type { Model } from "./types.ts";
export const PINNED_CODEX_VERSION: string = "${protocol.version}";
export const PINNED_MODELS: readonly Pick<Model, ${modelFields.join(" | ")}>[] = ${JSON.stringify(protocol.models)};
`,
  // What `pin` compares.
  "protocol.json": JSON.stringify(protocol),
};

mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) writeFileSync(new URL(name, folder), text);
