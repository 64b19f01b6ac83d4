export type { Answers, Approval, Decision, Person, Question } from "./approval.ts";
export {
  type ApprovalBridge,
  type Approver,
  createApprovalBridge,
  QUESTIONS_CONFIG,
} from "./bridge.ts";
export { describeApproval } from "./describe.ts";
export type { MemoryOptions } from "./memory.ts";
