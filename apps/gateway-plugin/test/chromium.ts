import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launchChromium() {
  const find =
    "command -v chromium || { echo 'This test needs chromium on the PATH.' >&2; false; }";
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim(),
    // Nothing but the gateway's address resolves, for the page or for the browser itself.
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      "--disable-quic",
    ],
  });
}
