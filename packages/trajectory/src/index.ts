export type { Bounds } from "./bounded-files.ts";
export type { TrajectoryEntry } from "./entry.ts";
export { ModelRequestCapture } from "./model-requests.ts";
export { openTrajectories, type Trajectories } from "./trajectories.ts";
export { type PolicyApproval, readTurns } from "./timeline/read-turns.ts";
export type { Span, TracedTurn } from "./timeline/types.ts";
