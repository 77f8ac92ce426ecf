import { setFlagsFromString } from "node:v8";

/**
 * For a process that runs all day beside others. On a machine with much memory, V8 otherwise lets a busy server's
 * garbage grow to twice what it holds before it collects any.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=30");
}
