import type { Manifest } from "./workspace.ts";

const SCOPE = "@pystreammcp/";

// A package may depend at run time only on those before it.
const LAYERS = ["core", "local", "semantic", "sql", "federation", "reasoning", "mcp-server"];
// These depend on core alone, and nothing depends on them.
const LEAVES = /^(?:adapter-|testing$)/;

export interface Subject {
  id: string;
  manifest: Manifest;
  /** What its sources import, by the importing file. */
  imports: [file: string, specifier: string][];
}

export function layerViolations({ id, manifest, imports }: Subject): string[] {
  if (!LAYERS.includes(id) && !LEAVES.test(id)) return [`${id} has no place in the layers`];
  const allowed = LEAVES.test(id) ? ["core"] : LAYERS.slice(0, LAYERS.indexOf(id));
  const ranges = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies };
  const declared = Object.keys(ranges);
  const violations = declared
    .filter((name) => name.startsWith(SCOPE) && !allowed.includes(name.slice(SCOPE.length)))
    .map((name) => `${id} may not depend on ${name}`);

  for (const [file, specifier] of imports) {
    // An internal subpath may change in any release, and `workspace:*` is published as the exact version.
    const owner = /^(@pystreammcp\/[^/]+)\/internal/.exec(specifier)?.[1];
    if (owner && ranges[owner] !== undefined && ranges[owner] !== "workspace:*")
      violations.push(`${file} imports ${specifier}, so ${id} must depend on ${owner} as "workspace:*"`);
    if (specifier.startsWith("node:")) {
      if (id === "core") violations.push(`${file} imports ${specifier}, but core must run on edge runtimes`);
    } else if (!/^[.#]/.test(specifier) && !declared.some((name) => `${specifier}/`.startsWith(`${name}/`))) {
      violations.push(`${file} imports ${specifier}, which is not a run-time dependency of ${id}`);
    }
  }
  return violations;
}
