import type { OutlineBuilder } from "../outline/builder.ts";
import type { Unit } from "../outline/unit.ts";
import type { Line, Span } from "../text/lines.ts";
import type { Kind } from "./kind.ts";

const BLOCKS =
  "h[1-6]|p|div|li|ul|ol|dl|dt|dd|tr|table|pre|section|article|main|nav|header|footer|aside|blockquote|details|form|script|style|svg|head|body|title|meta|link";
const BLOCK_OPENING = new RegExp(`<(?:${BLOCKS})[\\s>]`, "gi");
const STARTS_BLOCK = new RegExp(`^\\s*<(?:${BLOCKS}|a)[\\s>]`, "i");
const TAG = /<[^<>]*>/g;
const HEADING = /<(?:h([1-6])|dt)[\s>]/i;
const TERM_LEVEL = 7;
const SELF_EXPLAINING_HEADING = 12;
// In characters: a line that is cut at its block tags, a block that ends with a sentence, and one that ends anyway.
const LONG_LINE = 500;
const FULL_BLOCK = 120;
const LONGEST_BLOCK = 320;
const LONGEST_REPEATED_HEADING = 400;

/** Whether the text is a web page, or a part of one, rather than text or code that quotes some tags. */
function isHtml(lines: Line[]): boolean {
  const first = lines[0]?.text ?? "";
  if (!/^\s*</.test(first)) return false;
  if (lines.slice(0, 10).some(({ text }) => /<!doctype html|<html[\s>]/i.test(text))) return true;
  // A README may open with tags, but does not end with one.
  const last = lines.at(-1);
  const endsInTag = last !== undefined && (last.end - last.start > LONG_LINE || />\s*$/.test(last.text));
  return STARTS_BLOCK.test(first) && endsInTag && !lines.some(({ text }) => /^(?:#{1,6} |```)/.test(text));
}

/** Outlines HTML by its blocks, under their headings. The tags stay, since what is kept is verbatim. */
function outlineHtml(builder: OutlineBuilder, lines: Line[]): void {
  const headings: { level: number; unit: Unit }[] = [];
  let hiddenUntil: string | undefined;
  let inSection = 0;
  let position = 0;
  for (const block of blocksOf(builder, lines)) {
    const html = builder.text.slice(block.start, block.end);
    const form = block.isPartOfLine ? "piece" : "text";
    hiddenUntil ??= /^\s*<(script|style|svg)[\s>]/.exec(html)?.[1];
    if (hiddenUntil !== undefined) {
      builder.add(block, { form, bond: 0.3, salience: 0.001 });
      if (html.includes(`</${hiddenUntil}>`)) hiddenUntil = undefined;
      continue;
    }
    const lead = 1 / (1 + position++ / 200);
    const heading = HEADING.exec(html);
    if (heading) {
      const level = Number(heading[1] ?? TERM_LEVEL);
      while ((headings.at(-1)?.level ?? 0) >= level) headings.pop();
      const salience = (0.4 + 0.6 * lead) * 0.9 ** headings.length;
      // "Examples" or "Errors", deep in a page, is a part of what the heading above it names.
      const isPart = level > 3 && html.replace(TAG, "").trim().length < SELF_EXPLAINING_HEADING;
      const parent = headings.at(-1)?.unit;
      const unit = builder.add(block, { form, parent, inherit: isPart ? 0.85 : 0.6, bond: 0.1, salience });
      unit.needsParent = (isPart || level === TERM_LEVEL) && isShort(parent);
      headings.push({ level, unit });
      inSection = 0;
      continue;
    }
    const parent = headings.at(-1)?.unit;
    const salience = (substanceOf(html) ** 2 * (0.25 + 0.6 * lead)) / (1 + inSection / 4);
    const bond = inSection++ === 0 ? 0.9 : STARTS_BLOCK.test(html) ? 0.75 : 0.8;
    const unit = builder.add(block, { form, parent, inherit: 0.85, bond, salience });
    unit.needsParent = isShort(parent);
  }
}

/** How much of a match in a block counts, 0 to 1. A menu or a table of contents names a subject but says nothing. */
function substanceOf(html: string): number {
  if (!/<a\s[^<>]*href/i.test(html) || HEADING.test(html)) return 1;
  return hasWords(html.replace(/<a\s[^<>]*>.{0,300}?<\/a>/gis, "")) ? 1 : 0.4;
}

function isShort(heading: Unit | undefined): boolean {
  return !heading || heading.end - heading.start <= LONGEST_REPEATED_HEADING;
}

function hasWords(html: string): boolean {
  return /[\p{L}\p{N}]/u.test(html.replace(TAG, ""));
}

interface Block extends Span {
  isPartOfLine: boolean;
}

/** Tags that open a block go with the text after them, and tags that close one with the text before. */
function blocksOf(builder: OutlineBuilder, lines: Line[]): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let hasText = false;
  let previous = "";
  for (const segment of lines.flatMap((line) => segmentsOf(builder, line))) {
    const html = builder.text.slice(segment.start, segment.end);
    const length = open ? open.end - open.start : 0;
    const endsThought = /[.!?:>]\s*$/.test(previous.slice(-8)) && !/^\s*<\//.test(html);
    const startsAnother =
      /^\s*<(?:h[1-6]|script|style|svg)[\s>]/i.test(html) ||
      /<\/(?:h[1-6]|script|style)>\s*$/i.test(previous.slice(-20)) ||
      (hasText && endsThought && STARTS_BLOCK.test(html));
    const isFull = length + html.length > Math.min(LONGEST_BLOCK, builder.largestTokens * 2);
    if (!open || (length >= builder.grain && (startsAnother || isFull || (endsThought && length > FULL_BLOCK)))) {
      open = { ...segment };
      blocks.push(open);
      hasText = false;
    }
    open.end = segment.end;
    open.isPartOfLine ||= segment.isPartOfLine;
    hasText ||= hasWords(html);
    previous = html;
  }
  return blocks;
}

/** A minified page has its blocks on one line. */
function segmentsOf({ text }: OutlineBuilder, { start, end }: Span): Block[] {
  if (end - start <= LONG_LINE) return [{ start, end, isPartOfLine: false }];
  const line = text.slice(start, end);
  const indent = line.length - line.trimStart().length;
  const cuts = Array.from(line.matchAll(BLOCK_OPENING), ({ index }) => index).filter((index) => index > indent);
  return [0, ...cuts].map((cut, at) => ({
    start: start + cut,
    end: start + (cuts[at] ?? line.length),
    isPartOfLine: cuts.length > 0,
  }));
}

const ELEMENT = /^<[\w:-]+ (?!class|id)[\w:-]+=/;

/** How the elements of any markup are weighed. Those that differ only in their values may be translations. */
export const markup: Pick<Kind, "substance" | "twinKey"> = {
  substance: substanceOf,
  twinKey: (text) => ELEMENT.exec(text)?.[0],
};

/** A page, minified or not. Its indentation says nothing of its structure. */
export const html: Kind = {
  name: "tree",
  form: "nested",
  recognises: ({ lines }) => isHtml(lines),
  outline: (builder, { lines }) => outlineHtml(builder, lines),
  ...markup,
};
