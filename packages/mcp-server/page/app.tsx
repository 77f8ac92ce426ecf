import { useState } from "preact/hooks";
import type { Range, Report } from "../src/surfaces/dashboard/schema.ts";
import { KeyNeeded, savedKey } from "./api.ts";
import { RecentCalls } from "./calls.tsx";
import { Notices, Recommendations, Servers, Traffic } from "./health.tsx";
import { Choice } from "./parts.tsx";
import { Savings } from "./savings.tsx";
import { useTheme } from "./theme.ts";
import { Totals } from "./totals.tsx";
import { TryBox } from "./try-box.tsx";
import { useReport } from "./use-report.ts";
import { EmptyState, KeyForm } from "./welcome.tsx";

// Importing the server's list would bring zod into the page.
const RANGES: readonly Range[] = ["24h", "7d", "30d", "90d"];

export function App() {
  const [range, setRange] = useState(RANGES.find((range) => location.hash === `#${range}`) ?? "7d");
  const { report, error, refresh } = useReport(range);
  const theme = useTheme();
  function choose(range: Range) {
    history.replaceState(null, "", `#${range}`);
    setRange(range);
  }
  function forgetKey() {
    savedKey.forget();
    refresh();
  }
  return (
    <>
      <header class="top">
        <img src="dashboard/icon.svg" alt="" width="28" height="28" />
        <h1>PyStreamMCP</h1>
        {report && <span class="badge">{report.audience === "everyone" ? "All clients" : "Your calls"}</span>}
        <div class="controls">
          {report && <Choice label="Range" values={RANGES} chosen={range} onChoose={choose} />}
          <button type="button" onClick={theme.toggle}>
            {theme.other === "dark" ? "Dark theme" : "Light theme"}
          </button>
          {report && savedKey.get() !== null && (
            <button type="button" onClick={forgetKey}>
              Forget key
            </button>
          )}
        </div>
      </header>
      <main>
        {error instanceof KeyNeeded ? (
          <KeyForm onEntered={refresh} />
        ) : (
          error && (
            <p class="banner critical" role="alert">
              {error.message} Trying again…
            </p>
          )
        )}
        {report ? <Sections report={report} refresh={refresh} /> : !error && <p class="muted">Loading…</p>}
      </main>
    </>
  );
}

/** The question box keeps its place in both states, so its answer outlives the first call. */
function Sections({ report, refresh }: { report: Report; refresh(): void }) {
  const hasCalls = report.totals.calls > 0;
  return (
    <>
      {report.alerts.length > 0 && <Notices label="Alerts" notices={report.alerts} />}
      {hasCalls ? <Totals report={report} /> : <EmptyState />}
      {hasCalls && <Savings report={report} />}
      <div class={hasCalls ? "columns" : "stack"}>
        <TryBox onAnswered={refresh} />
        {hasCalls && <Recommendations report={report} />}
      </div>
      <div class={hasCalls ? "columns compact" : "stack"}>
        <Servers report={report} />
        {hasCalls && <Traffic report={report} />}
      </div>
      {hasCalls && <RecentCalls report={report} />}
    </>
  );
}
