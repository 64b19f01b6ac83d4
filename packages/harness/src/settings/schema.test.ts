import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { settingsSchema } from "./schema.ts";

function rowsOf({ properties }, prefix = "") {
  return Object.entries(properties).flatMap(([key, field]) => {
    if (field.properties) return rowsOf(field, `${prefix}${key}.`);
    const values = (field.enum ?? field.items?.enum)?.map((value) => `\`${value}\``).join(", ");
    const meaning = [field.description, values && `Values: ${values}.`].filter(Boolean).join(" ");
    return `| \`${prefix}${key}\` | ${"default" in field ? `\`${JSON.stringify(field.default)}\`` : ""} | ${meaning} |`;
  });
}

test("the manual's table of keys is the schema's", async () => {
  const path = join(import.meta.dirname, "../../../../docs/settings.md");
  const table = [
    "| key | default | meaning |",
    "|---|---|---|",
    ...rowsOf(settingsSchema.toJSONSchema({ io: "input" })),
  ];
  await expect(
    readFileSync(path, "utf8").replace(/^\| key \|[^]*?(?=\n\n)/m, () => table.join("\n")),
  ).toMatchFileSnapshot(path);
});
