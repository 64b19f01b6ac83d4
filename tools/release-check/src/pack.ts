// `pnpm tarballs`: packs each published package, which must be built, and leaves no older tarball.
import { rmSync } from "node:fs";
import { execa } from "execa";
import { PUBLISHED, ROOT, TARBALLS } from "./workspace.ts";

rmSync(TARBALLS, { recursive: true, force: true });
const filters = PUBLISHED.flatMap(({ name }) => ["--filter", name]);
await execa({ cwd: ROOT })`pnpm ${filters} pack --pack-destination ${TARBALLS}`;
console.log(`Packed ${PUBLISHED.length} tarballs in ${TARBALLS}`);
