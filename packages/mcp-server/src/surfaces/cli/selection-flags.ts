import type { QueryOptions } from "@pystreammcp/core";
import { InvalidArgumentError, Option } from "commander";
import { repeated } from "./options.ts";

type Condition = [field: string, value: string];

export interface SelectionFlags {
  source?: string[];
  filter?: Condition[];
}

export function selectionOptions(): Option[] {
  return [
    new Option("-s, --source <name>", "search only this source, and any paths given; repeatable").argParser(repeated),
    new Option("--filter <field=value>", "search only documents with this metadata; repeatable").argParser(conditions),
  ];
}

function conditions(given: string, earlier: Condition[] = []): Condition[] {
  const [, field, value] = /^([^=]+)=(.+)$/s.exec(given) ?? [];
  if (field && value) return [...earlier, [field, value]];
  throw new InvalidArgumentError("It must be field=value, such as team=billing.");
}

/** `typedSource` holds the paths that were typed, which are always searched. */
export function selectionQueryOptions(flags: SelectionFlags, typedSource: string | undefined): QueryOptions {
  const values = new Map<string, string[]>();
  for (const [field, value] of flags.filter ?? []) values.set(field, [...(values.get(field) ?? []), value]);
  return {
    sources: flags.source && [...flags.source, ...(typedSource ? [typedSource] : [])],
    filter: Object.fromEntries(values),
  };
}
