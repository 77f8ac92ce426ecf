import type { Unit } from "./unit.ts";

/** Makes `units` one record: none is shown without `owners`, and no match passes in from the record before. */
export function own(units: Unit[], owners: Unit[]): void {
  const [first] = units;
  if (first) first.bond = 0;
  // Most units of a record have the same owners already, and can go on sharing one list.
  const joined = new Map<Unit[] | undefined, Unit[]>([[undefined, owners]]);
  for (const unit of units) {
    const all = joined.get(unit.owners) ?? [...owners, ...(unit.owners ?? [])];
    joined.set(unit.owners, all);
    unit.owners = all;
  }
}
