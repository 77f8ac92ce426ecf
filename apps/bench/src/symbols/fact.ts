/** A function's definition or a call of it, by lines counted from 1. */
export interface Fact {
  kind: "function" | "call";
  name: string;
  path: string;
  from: number;
  to: number;
}
