import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { install, installPeer } from "./peers.ts";
import { quartilesOf } from "./quartiles.ts";
import { atMost, type Row, type Section } from "./table.ts";

const RUNS = 40;
const PEER = "ai-sdk-provider-codex-cli";

/** Each as a user has it: built, installed by npm, and imported by a new process. */
export const importTime: Section = {
  name: "import",
  rows(): Row[] {
    using scratch = mkdtempDisposableSync(join(tmpdir(), "codex-harness-bench-"));
    const filters = ["--filter", "@codex-harness/protocol", "--filter", "@codex-harness/client"];
    execFileSync("pnpm", [...filters, "pack", "--pack-destination", scratch.path]);
    install(scratch.path, ...readdirSync(scratch.path).map((name) => join(scratch.path, name)));
    const peerFolder = installPeer(PEER);

    const runs = Array.from({ length: RUNS }, () => ({
      peer: timeImport(PEER, peerFolder),
      ours: timeImport("@codex-harness/client", scratch.path),
    }));
    const peer = quartilesOf(runs.map((run) => run.peer));
    const ours = quartilesOf(runs.map((run) => run.ours));
    return [
      { through: PEER, quartiles: peer },
      { through: "client", quartiles: ours, ...atMost(ours[1] / peer[1], 0.5) },
    ];
  },
};

function timeImport(name: string, cwd: string): number {
  const script = `const start = performance.now(); await import("${name}"); console.log(String(performance.now() - start));`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd }));
}
