import { expect, test } from "vitest";
import { isAtLeast, versionFromUserAgent } from "./index.ts";

test.each([
  ["me/0.177.4 (Debian 12.0.0; x86_64) xterm/3.2.1 (me; 1.0.0)", "0.177.4"],
  ["@scope/app/1.2.0-alpha.3 (Mac OS 15.1.0; arm64)", "1.2.0-alpha.3"],
  ["me/0.154.0", "0.154.0"],
  ["me (Debian 12.0.0; x86_64) xterm/3.2.1", undefined],
  [undefined, undefined],
])("the version in %s is %s", (userAgent, version) => {
  expect(versionFromUserAgent(userAgent)).toBe(version);
});

test.each([
  ["0.154.0", true],
  ["0.1000.0", true],
  ["1.0.0", true],
  ["0.155.0-alpha.1", true],
  ["0.154.0-alpha.1", false],
  ["0.99.9", false],
  ["junk", false],
])("%s is at least 0.154.0: %s", (version, expected) => {
  expect(isAtLeast(version, "0.154.0")).toBe(expected);
});
