import { expect, test } from "vitest";
import { settingsPage } from "./settings-page.ts";

test("a nested key gets its dotted name, its meaning, its values and its default", () => {
  const events = {
    description: "What to report.",
    type: "array",
    items: { enum: ["start", "end"] },
    default: [],
  };
  const page = settingsPage({ properties: { log: { properties: { events } } } });
  expect(page.slice(page.indexOf("## "))).toMatchInlineSnapshot(`
    "## \`log.events\`

    What to report.

    - Type: list (each item: one of \`"start"\`, \`"end"\`)
    - Default: \`[]\`
    "
  `);
});
