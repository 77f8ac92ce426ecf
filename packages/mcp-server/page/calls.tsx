import { useState } from "preact/hooks";
import { duration, whole } from "../src/surfaces/dashboard/format.ts";
import type { Report } from "../src/surfaces/dashboard/schema.ts";
import { CallDialog } from "./call-dialog.tsx";
import { Card, Numbers, Table } from "./parts.tsx";

const FIRST_ROWS = 8;
const when = new Intl.DateTimeFormat("en-US", { dateStyle: "short", timeStyle: "medium", hourCycle: "h23" });

export function RecentCalls({ report: { recent_calls: calls } }: { report: Report }) {
  const [opened, setOpened] = useState<string>();
  const [showsAll, setShowsAll] = useState(false);
  const more = calls.length > FIRST_ROWS && (
    <button type="button" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? "Show fewer" : `Show the last ${calls.length}`}
    </button>
  );
  return (
    <Card title="Recent calls" note="Open one of your own to see what was kept and cut, and why" tools={more}>
      {calls.length === 0 ? (
        <p class="muted">None are kept from this range.</p>
      ) : (
        <Table columns={["Tool", "Question", "Agent", "Result", "Before", "Sent", "Took", "When"]} firstNumber={4}>
          {calls.slice(0, showsAll ? undefined : FIRST_ROWS).map((call) => (
            <tr key={call.id}>
              <th scope="row" class="name">
                {call.opens ? (
                  <button type="button" class="link" aria-haspopup="dialog" onClick={() => setOpened(call.id)}>
                    {call.tool}
                  </button>
                ) : (
                  call.tool
                )}
              </th>
              <td class="name muted">{call.opens ? call.question : `Private to ${call.scope ?? "local use"}`}</td>
              <td class="name">{call.agent}</td>
              <td>
                <span class={`badge ${call.outcome}`}>{call.outcome}</span>
              </td>
              <Numbers
                values={[
                  whole(call.baseline_tokens),
                  whole(call.sent_tokens),
                  duration(call.duration_ms),
                  when.format(call.time),
                ]}
              />
            </tr>
          ))}
        </Table>
      )}
      {opened && <CallDialog key={opened} id={opened} onClose={() => setOpened(undefined)} />}
    </Card>
  );
}
