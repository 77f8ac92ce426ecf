import { whole, within } from "../src/surfaces/dashboard/format.ts";
import type { Notice, Report } from "../src/surfaces/dashboard/schema.ts";
import { TimeChart } from "./chart.tsx";
import { Card, Numbers, Table } from "./parts.tsx";

export function Servers({ report: { servers } }: { report: Report }) {
  return (
    <Card title="Servers" note="Health now, and the latency of calls to their tools">
      {servers.length === 0 ? (
        <p class="muted">
          No MCP server is configured. <code>pystreammcp init</code> imports those of your client.
        </p>
      ) : (
        <Table columns={["Server", "Status", "Tools", "Calls", "Failed", "Median", "95%"]} firstNumber={2}>
          {servers.map(({ name, status, tools, calls, errors, p50_within_ms, p95_within_ms }) => (
            <tr key={name}>
              <th scope="row" class="name">
                {name}
              </th>
              <td>
                <span class={`badge ${status}`}>{status}</span>
              </td>
              <Numbers values={[...[tools, calls, errors].map(whole), within(p50_within_ms), within(p95_within_ms)]} />
            </tr>
          ))}
        </Table>
      )}
    </Card>
  );
}

export function Traffic({ report }: { report: Report }) {
  const { calls_over_time: calls, errors_over_time: errors } = report.totals;
  const series = [
    { name: "Succeeded", values: calls.map((count, index) => count - (errors[index] ?? 0)), colour: "series-2" },
    { name: "Failed", values: errors, colour: "bad" },
  ];
  return (
    <Card title="Calls">
      <TimeChart title="Calls over time" report={report} series={series} />
    </Card>
  );
}

export function Notices({ label, notices }: { label: string; notices: Notice[] }) {
  return (
    <ul class="notices" aria-label={label}>
      {notices.map(({ level, title, detail }) => (
        <li key={title} class={`banner ${level}`}>
          <strong>{title}</strong> <span>{detail}</span>
        </li>
      ))}
    </ul>
  );
}

export function Recommendations({ report: { recommendations } }: { report: Report }) {
  return (
    <Card title="Recommendations" note="Drawn from the calls in this range">
      {recommendations.length > 0 ? (
        <Notices label="Recommendations" notices={recommendations} />
      ) : (
        <p class="muted">Nothing in these calls suggests a change.</p>
      )}
    </Card>
  );
}
