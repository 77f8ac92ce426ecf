import type { Unit } from "./unit.ts";

// Keys that speak of pages wherever they stand.
const CURSOR =
  /"(?:@odata\.)?(?:has_?(?:more|next|prev)\w{0,12}|(?:next|end|after|continuation|pagination|page|scroll)_?(?:page_?|continuation_?)?(?:cursor|token|marker|link|url|uri|offset|page|id)|_scroll_id|(?:is_?)?truncated|incomplete_results|is_?last(?:_?page)?|LastEvaluatedKey|total_?(?:count|pages|results|items|records|size|hits|elements))"/iy;
// Keys that do so only beside a list, or in an object that is about it.
const COUNTER =
  /"(?:@odata\.)?(?:next|cursor|after|continue|marker|more|total|count|offset|limit|pages?|(?:per|current|last)_?page|page_?(?:size|number|count)|start_?at|max_?results|remaining\w{0,12})"/iy;
const ABOUT_PAGES = /"_?(?:page_?info|pagination|paging|pager|cursors?)"/iy;
const ABOUT_REPLY = /"_?(?:(?:response_?)?meta(?:data)?|links|info)"/iy;
const KEY = /"[^"]{1,40}"(?=\s*:)/g;
const MOST_FIELDS = 12;
const LONGEST_FIELD = 1000;

export function isCursor(text: string, member: Unit): boolean {
  return member.start < member.opening && matchesAt(CURSOR, text, member.start);
}

/** Whether a member with this key may say, even within a record, that a list beside it goes on. */
export function speaksOfPages(key: string): boolean {
  return matchesAt(CURSOR, key, 0) || matchesAt(ABOUT_PAGES, key, 0);
}

/** Without its paging fields, a page reads as the whole list. `objects` are those in no list, outermost first. */
export function anchorPagingOfReply(text: string, root: Unit, objects: Unit[]): void {
  const fields = objects.flatMap((object) => fieldsOf(text, object, object === root || listsOf(object).length > 0));
  if (fields.length > 0) root.anchors = [...(root.anchors ?? []), ...[...new Set(fields)].slice(0, MOST_FIELDS)];
}

/** A list within a record has paging fields of its own, which come only with that list. */
export function anchorPagingOfRecord(text: string, record: Unit): void {
  const fields = fieldsOf(text, record, false);
  for (const list of listsOf(record)) list.anchors = fields;
}

function listsOf(object: Unit): Unit[] {
  const lists: Unit[] = [];
  for (let child = object.firstChild; child; child = child.next) if (child.form === "array") lists.push(child);
  return lists;
}

function fieldsOf(text: string, object: Unit, withCounters: boolean): Unit[] {
  const fields: Unit[] = [];
  const pages = (key: string, at: number) => matchesAt(CURSOR, key, at) || matchesAt(COUNTER, key, at);
  for (let member = object.firstChild; member && fields.length < MOST_FIELDS; member = member.next) {
    const { start, opening, end, form } = member;
    if (form === "array") continue;
    const isObject = text[opening] === "{";
    const isField = matchesAt(CURSOR, text, start) || (withCounters && matchesAt(COUNTER, text, start));
    const isAbout =
      isObject && (matchesAt(ABOUT_PAGES, text, start) || (withCounters && matchesAt(ABOUT_REPLY, text, start)));
    if (form === "object") {
      if (isField && end - start <= LONGEST_FIELD) fields.push(...leavesOf(member));
      else if (isAbout) fields.push(...fieldsOf(text, member, true));
    } else if (end - start <= LONGEST_FIELD) {
      // A short object is one unit.
      const keys = isObject && (isAbout || withCounters) ? (text.slice(opening, end).match(KEY) ?? []) : [];
      if (isField || keys.some((key) => (isAbout ? pages(key, 0) : matchesAt(CURSOR, key, 0)))) fields.push(member);
    }
  }
  return fields.slice(0, MOST_FIELDS);
}

function leavesOf(unit: Unit): Unit[] {
  const leaves: Unit[] = [];
  for (let child = unit.firstChild; child; child = child.next) leaves.push(...leavesOf(child));
  return unit.firstChild ? leaves : [unit];
}

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}
