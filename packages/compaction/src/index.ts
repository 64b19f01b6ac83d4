export {
  compact,
  COMPACTION_TIMEOUT_MS,
  type CompactionOutcome,
  type CompactOptions,
} from "./compact.ts";
export { alwaysKeep } from "./kept-text.ts";
export { type CompactionReview, type CompactionReviewer, reviewCompaction } from "./review.ts";
export { type SummarisedEvent, withSummary } from "./summary.ts";
