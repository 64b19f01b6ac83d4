export { compact, type CompactionOutcome, type CompactOptions } from "./compact.ts";
export { withSummary } from "./summary.ts";
