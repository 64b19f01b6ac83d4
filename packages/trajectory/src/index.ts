export type { Bounds } from "./files.ts";
export { ModelRequestCapture } from "./model-requests.ts";
export { openTrajectories, type Trajectories, type TrajectoryEntry } from "./trajectories.ts";
export { type PolicyApproval, readTurns } from "./timeline/read-turns.ts";
export type { Span, TracedTurn } from "./timeline/types.ts";
