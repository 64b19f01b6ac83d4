import { connect } from "@codex-harness/client";
import { codexRig } from "@codex-harness/testkit";
import { onTestFinished } from "vitest";

export const realCodex = codexRig(connect, onTestFinished);
