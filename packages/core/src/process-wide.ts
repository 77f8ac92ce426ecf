/**
 * State that all copies of this package in a process share. The command is bundled with one copy, and an optional
 * package or a user's agent imports another. A copy may be of another release, so a new shape needs a new name.
 */
export function processWide<State>(name: string, create: () => State): State {
  const key = Symbol.for(`pystreammcp.${name}`);
  if (!Object.hasOwn(globalThis, key)) Object.defineProperty(globalThis, key, { value: create() });
  return Reflect.get(globalThis, key);
}
