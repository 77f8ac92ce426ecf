import type { OutlineBuilder } from "../outline/builder.ts";
import { outlineIndented } from "../outline/indented.ts";
import { own } from "../outline/owners.ts";
import type { Unit } from "../outline/unit.ts";
import type { Line } from "../text/lines.ts";
import { TREE_LINE } from "./evidence.ts";
import { markup } from "./html.ts";
import type { Kind } from "./kind.ts";

const SEPARATOR = /^---(?: *$| [#!])/;
const YAML_LINE = /^(?:[\s#%]|-(?: |--|$)|\.\.\.|["']?[\w./@-]+["']?:(?:\s|$))/;
const NAME = /^(?:- )?(?:kind|id|name|title):\s*\S/;

/** YAML of several documents or resources. Each line brings the kind and name of the one that it is in. */
export const yamlDocuments: Kind = {
  name: "tree",
  form: "nested",
  recognises: (evidence) =>
    evidence.share(YAML_LINE) > 0.98 &&
    evidence.share(TREE_LINE) > 0.3 &&
    evidence.lines.some(({ text }, at) => (at > 0 && SEPARATOR.test(text)) || /^(?:- | {2})?kind: /.test(text)),
  outline(builder, { lines }) {
    const starts = lines.flatMap(({ text }, at) => (at === 0 || SEPARATOR.test(text) ? [at] : []));
    starts.forEach((start, nth) => {
      outlineDocument(builder, lines.slice(start, starts[nth + 1]), starts.length > 1);
    });
  },
  ...markup,
};

function outlineDocument(builder: OutlineBuilder, lines: Line[], isOneOfMany: boolean): void {
  const first = builder.units.length;
  const [opening] = lines;
  const separator = opening && SEPARATOR.test(opening.text) ? [builder.add(opening, {})] : [];
  outlineIndented(builder, lines.slice(separator.length));
  const units = builder.units.slice(first);
  const textOf = ({ start, end }: Unit) => builder.text.slice(start, Math.min(end, start + 200)).trimStart();
  const children = new Map<Unit | undefined, Unit[]>();
  for (const unit of units.slice(separator.length)) {
    unit.salience *= 0.5;
    const siblings = children.get(unit.parent);
    if (siblings) siblings.push(unit);
    else children.set(unit.parent, [unit]);
  }

  const identityOf = (fields: Unit[]): Unit[] => {
    const field = (among: Unit[], key: RegExp) => among.find((unit) => key.test(textOf(unit)));
    const metadata = field(fields, /^(?:- )?metadata:/);
    const inside = (metadata && children.get(metadata)) ?? [];
    const name = field(inside, /^(?:name|generateName):/);
    const named = name ? [field(fields, /^(?:- )?kind:/), metadata, name, field(inside, /^namespace:/)] : [];
    const isInline = metadata !== undefined && textOf(metadata).includes("name:");
    const others = [...fields.filter((unit) => NAME.test(textOf(unit))).slice(0, 2), isInline ? metadata : undefined];
    return (name ? named : others).filter((unit) => unit !== undefined);
  };
  const name = (members: Unit[], opener: Unit[], identity: Unit[]) => {
    own(members, [...opener, ...identity]);
    // Every resource is named before any is shown at length.
    for (const unit of identity) unit.salience = 1;
  };

  // `kubectl get -o yaml` gives its resources as the items of a list.
  const top = children.get(undefined) ?? [];
  const list = top.find((unit) => textOf(unit).startsWith("items:"));
  const items = (list && children.get(list)) ?? [];
  const listEnd = top.find(({ index }) => index > (list?.index ?? 0))?.index;
  items.forEach((item, nth) => {
    const members = builder.units.slice(item.index, items[nth + 1]?.index ?? listEnd);
    name(members, [item], identityOf([item, ...(children.get(item) ?? [])]));
  });

  if (!isOneOfMany) return;
  const identity = identityOf(top);
  const standIn = top.filter((unit) => !unit.isBlob && !textOf(unit).startsWith("#")).slice(0, 1);
  name(units, separator, identity.length > 0 ? identity : standIn);
}
