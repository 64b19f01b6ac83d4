// Rewrites the generated keys of the manifest, and leaves the others as they were written.
import { writeFileSync } from "node:fs";
import manifest from "../openclaw.plugin.json" with { type: "json" };
import { configManifest } from "../src/config-manifest.ts";

writeFileSync(
  new URL("../openclaw.plugin.json", import.meta.url),
  JSON.stringify({ ...manifest, ...configManifest() }, null, 2),
);
