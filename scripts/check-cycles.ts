// Usage: node scripts/check-cycles.ts [package…], where a package is the name of its folder. The default is all.
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { describeCycle, folderCycles, type Import, valueImports } from "./cycles.ts";
import { listPackages } from "./workspace.ts";

function importsOf(sources: string): Import[] {
  return readdirSync(sources, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.[cm]?[jt]sx?$/.test(file))
    .flatMap((file) => valueImports(file.replaceAll(sep, "/"), readFileSync(join(sources, file), "utf8")));
}

const names = process.argv.slice(2);
const all = listPackages();
const unknown = names.filter((name) => !all.some(({ id }) => id === name));
if (unknown.length > 0) {
  console.error(`Unknown package: ${unknown.join(", ")}. The packages are ${all.map(({ id }) => id).join(", ")}.`);
  process.exit(2);
}

const packages = all.filter(({ id }) => names.length === 0 || names.includes(id));
const cycles = packages.flatMap(({ id, folder }) =>
  folderCycles(importsOf(join(folder, "src"))).map((cycle) => `In packages/${id}/src, ${describeCycle(cycle)}\n`),
);
for (const cycle of cycles) console.error(cycle);
console.log(`Folders: ${packages.length} packages, ${cycles.length} cycles`);
process.exitCode = cycles.length > 0 ? 1 : 0;
