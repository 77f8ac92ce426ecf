import { digest } from "../digest.ts";

/** Providers allow 64, and a client puts its own prefix in front. */
const MAX_LENGTH = 48;
const HASH_LENGTH = 8;

/**
 * `{prefix}_{name}` in letters, digits, `_` and `-`, and at most 48 characters.
 * A name that had to be changed ends in a hash of the original, so that `a.b` and `a:b` stay apart.
 */
export function qualifiedName(prefix: string, name: string): string {
  const start = prefix === "" ? "" : `${clean(prefix)}_`;
  const whole = start + clean(name);
  if (whole === start + name && whole.length <= MAX_LENGTH) return whole;
  return `${whole.slice(0, MAX_LENGTH - HASH_LENGTH - 1)}_${digest([prefix, name]).slice(0, HASH_LENGTH)}`;
}

function clean(text: string): string {
  return text.replace(/[^\w-]/g, "_");
}
