export {
  compact,
  COMPACTION_TIMEOUT_MS,
  type CompactionOutcome,
  type CompactOptions,
} from "./compact.ts";
export { withSummary } from "./summary.ts";
