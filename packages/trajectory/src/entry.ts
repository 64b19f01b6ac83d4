/** One line of a trajectory. */
export interface TrajectoryEntry {
  /** Milliseconds since the epoch. */
  time: number;
  type: "sent" | "received" | "modelRequest" | "approval";
  /** For a response, its request's. */
  method?: string;
  message: unknown;
}
