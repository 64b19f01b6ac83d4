// To install from a git URL, npm clones this, installs the root alone and packs it. It cannot read
// the workspace, so pnpm does the build. This file and package.json must suit npm and Node 20.
import { execSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import manifest from "./package.json" with { type: "json" };

// It exists when pnpm is the caller, and when npm calls for the second time.
if (!existsSync("node_modules/.pnpm")) {
  rmSync("node_modules", { recursive: true, force: true });
  for (const command of ["install --frozen-lockfile", "tarballs"])
    execSync(`npx -y ${manifest.packageManager} ${command}`, { stdio: "inherit" });
}
