import type { Figures, Plan } from "@pystreammcp/core";
import { dollars, duration } from "@pystreammcp/core/internal/planning";
import { table } from "../../support/table.ts";

/** A plan for people: every decision, then each source's estimates beside what it took. */
export function explainPlan(plan: Plan): string {
  const decisions = table(
    ["stage", "decision", "score", "reason"],
    plan.decisions.map(({ stage, decision, score, reason }) => [stage, decision, score?.toFixed(2) ?? "", reason]),
  );
  const figures = table(
    ["source", "wave", "outcome", "latency (estimate / actual)", "tokens", "cost"],
    [
      ...plan.sources.map(({ name, wave, estimate, actual }) => [
        name,
        `${wave ?? "-"}`,
        actual?.status ?? "not asked",
        ...sideBySide(estimate, actual),
      ]),
      ["first wave / all", "", "", ...sideBySide(plan.estimate, plan.actual)],
    ],
  );
  return `Plan (goal: ${plan.goal})\n${decisions}\n\n${figures}`;
}

function sideBySide(estimate: Figures, actual: Figures = {}): string[] {
  const pair = (key: keyof Figures, show: (value: number) => string) =>
    [estimate[key], actual[key]].map((value) => (value === undefined ? "-" : show(value))).join(" / ");
  return [pair("latencyMs", duration), pair("tokens", String), pair("price", dollars)];
}
