import type { Report } from "./report.ts";

export interface Run {
  /** At most this many seeded questions from each set, in place of a benchmark's own number. */
  sample?: number | undefined;
  /** Another built checkout of this repository, to measure beside this one. */
  against?: string | undefined;
}

/** Measures one thing. `data` is the data folder, and `scratch` an empty folder that is removed afterwards. */
export type Benchmark = (data: string, scratch: string, run: Run) => Promise<Report>;
