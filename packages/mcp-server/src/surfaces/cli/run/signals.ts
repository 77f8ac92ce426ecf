import { isatty } from "node:tty";
import { type Child, exitCodeOf } from "./child.ts";

const STOPS: NodeJS.Signals[] = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"];
const FROM_KEYS: NodeJS.Signals[] = ["SIGINT", "SIGQUIT"];
/** Whoever stops us may soon kill us, so the output cannot wait for a command that takes its time. */
const GRACE_MS = 2000;
const LAST_WORDS_MS = 60_000;

/** Passes signals on to the child. Resolves to the exit code that one stands for, if the child is slow to obey it. */
export function relaySignals(child: Child): Promise<number> {
  // A terminal signals the child too, and many programs take a second interrupt as an order to skip their clean-up.
  const onTerminal = [0, 1, 2].some(isatty);
  const over = child.ended.catch(() => {});
  if (process.platform !== "win32") process.on("SIGUSR2", () => child.kill("SIGUSR2"));
  return new Promise((resolve) => {
    for (const signal of STOPS) {
      process.on(signal, async () => {
        if (!(onTerminal && FROM_KEYS.includes(signal))) child.kill(signal);
        setTimeout(resolve, GRACE_MS, exitCodeOf(signal)).unref();
        // A reader that takes nothing must not keep us alive.
        await over;
        setTimeout(() => process.exit(exitCodeOf(signal)), LAST_WORDS_MS).unref();
      });
    }
  });
}
