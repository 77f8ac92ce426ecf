export interface ModelFiles {
  folder: string;
  /** The ONNX file, within the folder. */
  weights: string;
  /** Changes with the files, so that a model is loaded again when they are replaced. */
  fingerprint: string;
  threads: number | undefined;
}

export type Task =
  { kind: "query" | "passage"; pooling: "mean" | "cls"; prefix: string } | { kind: "rerank"; query: string };

/** It holds all that is needed to do it, so a new process can take over from one that stopped. */
export interface Job {
  model: ModelFiles;
  task: Task;
  texts: readonly string[];
}

/** One without a job cancels the job of that id. */
export interface Request {
  id: number;
  job?: Job;
}

/** For each text its vector, or its score as a vector of one. */
export type Outcome = { rows: Float32Array[] } | { failed: "load" | "run"; message: string };

export interface Reply {
  id: number;
  outcome: Outcome;
}
