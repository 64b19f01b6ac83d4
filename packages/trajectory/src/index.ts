export type { Bounds } from "./files.ts";
export { ModelRequestCapture } from "./model-requests.ts";
export { openTrajectories, type Trajectories, type TrajectoryEntry } from "./trajectories.ts";
export { type PolicyApproval, readTurns } from "./timeline/read-turns.ts";
export { ACTIVITIES, type Activity, type Span, type TracedTurn } from "./timeline/types.ts";
