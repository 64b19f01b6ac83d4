/** The part of JSON Schema that the settings use. */
export interface Field {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  items?: Field;
  anyOf?: Field[];
  properties?: Record<string, Field>;
}

const INTRODUCTION = `# Settings

Every host takes the same settings, and an unknown key is an error.

- The CLI reads them from \`config.json5\` in its [state folder](../cli.md#the-state-folder), or from the file that \`--config\` names.
- The gateway reads them from \`plugins.entries.codex-harness.config\`.
- Your own program passes them to \`openHarness\` as \`settings\`.

A dotted name below is a nested key, so \`appServer.mode\` is written \`{ appServer: { mode: "ask" } }\`.`;

export function settingsPage(schema: Field): string {
  return `${[INTRODUCTION, ...sectionsOf(schema, "")].join("\n\n")}\n`;
}

function sectionsOf({ properties = {} }: Field, prefix: string): string[] {
  return Object.entries(properties).flatMap(([key, field]) => {
    if (field.properties) return sectionsOf(field, `${prefix}${key}.`);
    const facts = [`- Type: ${typeOf(field)}`];
    if ("default" in field) facts.push(`- Default: ${asCode(field.default)}`);
    return [`## \`${prefix}${key}\``, field.description ?? "", facts.join("\n")];
  });
}

function typeOf(field: Field): string {
  if (field.enum) return `one of ${field.enum.map(asCode).join(", ")}`;
  if (field.anyOf) return field.anyOf.map(typeOf).join(", or ");
  if (field.items) return `list (each item: ${typeOf(field.items)})`;
  return Array.isArray(field.type) ? field.type.join(", or ") : (field.type ?? "any");
}

function asCode(value: unknown): string {
  return `\`${JSON.stringify(value)}\``;
}
