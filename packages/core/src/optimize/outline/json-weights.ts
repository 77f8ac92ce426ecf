import { anchorPagingOfRecord, anchorPagingOfReply, speaksOfPages } from "./json-paging.ts";
import { Column, ODD_SALIENCE, sampleSalience } from "./oddities.ts";
import type { Unit } from "./unit.ts";

// The keys that say which record this is, best first.
const ID_KEY = /"(?:_?id|uuid|key|number|sku)"/iy;
const NAME_KEY = /"(?:name|title|login|username|path|label|event)"/iy;
const FALLBACK_KEY = /"\w*(?:_id|Id|ID|_name|Name)"/y;
// Without these, a failed call could read as a success.
const OUTCOME_KEY = /"(?:is_?error|errors?|ok|success|status|exit_?code|has_?more|next_?cursor)"/iy;
const FIELD = /("[^"]*)"\s*:\s*("[^"]*"|[\w.+-]+)/g;
const QUOTE = 34;
const LONGEST_ANCHOR = 100;
const MOST_FIELDS = 20_000;

/** All the values that share a path, whichever array item they are in. */
class Field {
  readonly column = new Column<Unit>();
  children: Map<string, Field> | undefined;
  seen = 0;
  /** The field that came first inside this one, and next after it, last time. Records mostly repeat their order. */
  first: Field | undefined;
  following: Field | undefined;
  /** With its opening quote but not its closing one; empty for the items of a list. */
  readonly key: string;
  readonly isPaging: boolean;

  constructor(key: string) {
    this.key = key;
    this.isPaging = speaksOfPages(`${key}"`);
  }
}

/** Sets how the units of one JSON value, root first, relate to each other, and which of them show its shape. */
export function weighJson(text: string, units: Unit[]): void {
  const [root] = units;
  if (!root) return;
  const fields: Field[] = [];
  const outer: { object: Unit; fresh: number }[] = [];

  const fieldOf = (parent: Field, key: string): Field => {
    parent.children ??= new Map();
    let field = parent.children.get(key);
    if (!field) {
      field = new Field(key);
      if (fields.length < MOST_FIELDS) {
        parent.children.set(key, field);
        fields.push(field);
      }
    }
    return field;
  };

  const fieldOfMember = (parent: Field, before: Field | undefined, { start, opening }: Unit): Field => {
    let keyEnd = opening - 1;
    while (text.charCodeAt(keyEnd) !== QUOTE) keyEnd--;
    const key = text.slice(start, keyEnd);
    const expected = before ? before.following : parent.first;
    if (expected?.key === key) return expected;
    const field = fieldOf(parent, key);
    // Past the limit a field is forgotten at once, and must not be found this way either.
    if (fields.length >= MOST_FIELDS) return field;
    if (before) before.following = field;
    else parent.first = field;
    return field;
  };

  /** A short record is one unit, but its fields are still compared with those of the others. */
  const observe = (field: Field, unit: Unit): void => {
    const value = text.slice(unit.opening, unit.end);
    if (value[0] === "{") {
      for (let pair = FIELD.exec(value); pair; pair = FIELD.exec(value))
        fieldOf(field, pair[1] ?? "").column.observe(pair[2] ?? "", unit);
    } else if (unit.members === 1) {
      field.column.observe(value, unit);
    }
  };

  /** `fresh` is what a path is worth the first time it is seen: the deeper, the less. */
  const visit = (container: Unit, field: Field, fresh: number, isRecord: boolean): void => {
    const isMap = container.form === "object" && isKeyedByData(container);
    const isList = container.form === "array" || isMap;
    let position = 0;
    let hasPaging = false;
    let own: Field | undefined;
    for (let child = container.firstChild; child; child = child.next, position++) {
      if (container.form === "string") {
        relate(child, 0.7, 0.9, 0.6);
        child.salience = (container.salience * 0.6) / (1 + position);
        continue;
      }
      // Fields describe one thing, so a match on one counts for the others. Items of a list are separate things.
      if (isList) relate(child, child.isContainer ? 0 : 0.3, 0.9, container.size > 3 ? 0.2 : 0.6);
      else relate(child, 0, child.isContainer ? 0.75 : 0.97, child.isContainer ? 0.8 : 0.97);

      own = isList ? fieldOf(field, "") : fieldOfMember(field, own, child);
      hasPaging ||= own.isPaging;
      const worth = own.seen++ === 0 ? fresh : container.salience;
      const sample = isList ? sampleSalience(child.next ? position : container.size - 1, container.size) : 1;
      // Among equals, short values first: they show more of the shape for the same tokens.
      child.salience =
        worth * sample * (child.isContainer ? 0.98 : 1 - Math.min(0.4, (child.end - child.opening) / 400));
      if (child.isContainer) visit(child, own, fresh * 0.92, isRecord || (isList && container.size > 1));
      else observe(own, child);
    }
    if (container.form !== "object") return;
    container.anchors = anchorsOf(text, container, container === root);
    if (!isRecord) outer.push({ object: container, fresh });
    else if (hasPaging) anchorPagingOfRecord(text, container);
  };
  root.salience = 1;
  visit(root, new Field(""), 1, false);
  anchorPagingOfReply(
    text,
    root,
    outer.sort((a, b) => b.fresh - a.fresh).map(({ object }) => object),
  );

  for (const { column, children, seen } of fields) {
    // A field that few records have, such as "error", marks them out as well as a rare value does.
    const rareFields = [...(children?.values() ?? [])].flatMap((child) => child.column.firstIfRareAmong(seen) ?? []);
    for (const odd of [...column.oddRows(), ...(rareFields.length <= 5 ? rareFields : [])]) {
      odd.salience = Math.max(odd.salience, ODD_SALIENCE);
      if (odd.parent?.form !== "object") continue;
      for (let sibling = odd.parent.firstChild; sibling; sibling = sibling.next) {
        if (!sibling.isContainer) sibling.salience = Math.max(sibling.salience, ODD_SALIENCE / 2);
      }
    }
  }
}

function relate(unit: Unit, bond: number, inherit: number, lift: number): void {
  unit.bond = bond;
  unit.inherit = inherit;
  unit.lift = lift;
}

/** An object of many objects, such as records by id, is a list in all but syntax. */
function isKeyedByData(object: Unit): boolean {
  if (object.size < 12 || object.size > 200) return object.size > 200;
  let objects = 0;
  for (let child = object.firstChild; child; child = child.next) if (child.form === "object") objects++;
  return objects > object.size * 0.9;
}

function anchorsOf(text: string, object: Unit, isRoot: boolean): Unit[] | undefined {
  const outcomes: Unit[] = [];
  let id: Unit | undefined;
  let name: Unit | undefined;
  let fallback: Unit | undefined;
  let first: Unit | undefined;
  for (let child = object.firstChild; child; child = child.next) {
    if (isRoot && hasKey(text, child, OUTCOME_KEY) && outcomes.length < 4) outcomes.push(child);
    if (child.isContainer || child.end - child.start > LONGEST_ANCHOR) continue;
    if (!id && hasKey(text, child, ID_KEY)) id = child;
    else if (!name && hasKey(text, child, NAME_KEY)) name = child;
    else if (!id && !name && !fallback && hasKey(text, child, FALLBACK_KEY)) fallback = child;
    first ??= child;
  }
  const anchors = [id, name].filter((unit) => unit !== undefined);
  const standIn = fallback ?? first;
  if (anchors.length === 0 && standIn && object.parent?.form === "array") anchors.push(standIn);
  anchors.push(...outcomes);
  return anchors.length > 0 ? anchors : undefined;
}

function hasKey(text: string, member: Unit, key: RegExp): boolean {
  key.lastIndex = member.start;
  return key.test(text);
}
