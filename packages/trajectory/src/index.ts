export type { Bounds } from "./files.ts";
export { ModelRequestCapture } from "./model-requests.ts";
export { openTrajectories, type Trajectories, type TrajectoryEntry } from "./trajectories.ts";
