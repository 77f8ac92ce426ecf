import { forModel } from "../../semantic/call-model.ts";
import type { Entry } from "../../semantic/fusion.ts";
import { isEnglishProse, mayBeEnglish } from "../../semantic/language.ts";
import type { Unit } from "../outline/unit.ts";
import type { RankedText } from "../rank.ts";
import { withoutColours } from "../text/characters.ts";

/** A few sentences that stand together: what a model reads at once. */
export interface UnitGroup {
  /** The position of its text in the list that is ranked. */
  text: number;
  units: Unit[];
}

const PASSAGE_LENGTH = 400;
// A shorter passage runs on into the next paragraph.
const LEAST_LENGTH = 100;
const HEADING_LENGTH = 100;

/** The passages of those texts that are prose. Models are no better than words on JSON, logs and tables. */
export function groupUnits(texts: RankedText[], from: number): UnitGroup[] {
  const groups: UnitGroup[] = [];
  texts.forEach(({ outline }, text) => {
    if (outline.kind.form !== "prose") return;
    let units: Unit[] = [];
    for (const unit of outline.units) {
      if (unit.end <= from || unit.nested || unit.isContainer) continue;
      if (!continues(units, unit, outline.text)) {
        units = [];
        groups.push({ text, units });
      }
      units.push(unit);
    }
  });
  return groups;
}

function continues(units: Unit[], unit: Unit, text: string): boolean {
  const [first, last] = [units[0], units.at(-1)];
  if (!first || !last) return false;
  if (unit.parent === last && units.length === 1) return true;
  if (unit.parent !== last.parent || unit.next?.parent === unit || unit.end - first.start > PASSAGE_LENGTH)
    return false;
  return last.end - first.start < LEAST_LENGTH || !/\n\s*\n/.test(text.slice(last.end, unit.start));
}

/** What the models read of each passage: its text, under its heading. */
export function entriesOf(texts: RankedText[], groups: UnitGroup[]): Entry[] {
  const languages = new Map<number, boolean>();
  return groups.map(({ text: at, units }) => {
    const whole = texts[at]?.outline.text ?? "";
    const heading = units[0]?.parent;
    const title = heading ? forModel(whole.slice(heading.start, heading.ownEnd), HEADING_LENGTH) : "";
    const text = forModel(withoutColours(`${title} ${whole.slice(units[0]?.start, units.at(-1)?.end)}`));
    const english = languages.get(at) ?? isEnglishProse(whole);
    languages.set(at, english);
    return { text, english: english && mayBeEnglish(text) };
  });
}
