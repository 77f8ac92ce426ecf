import { useEffect, useState } from "preact/hooks";
import type { Range, Report } from "../src/surfaces/dashboard/schema.ts";
import { asError, fetchReport, KeyNeeded } from "./api.ts";

const REFRESH_MS = 5000;

/** Keeps the report fresh while the tab is visible. After a failure, the last figures stay on show. */
export function useReport(range: Range) {
  const [state, setState] = useState<{ report?: Report | undefined; error?: Error }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const stop = new AbortController();
    let timer: number | undefined;
    async function load(isFirst: boolean) {
      try {
        if (isFirst || !document.hidden) setState({ report: await fetchReport(range, stop.signal) });
      } catch (thrown) {
        if (stop.signal.aborted) return;
        if (thrown instanceof KeyNeeded) return setState({ error: thrown });
        setState(({ report }) => ({ report, error: asError(thrown) }));
      }
      if (!stop.signal.aborted) timer = setTimeout(load, REFRESH_MS, false);
    }
    void load(true);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [range, round]);
  return { ...state, refresh: () => setRound((count) => count + 1) };
}
