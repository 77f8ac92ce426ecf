import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { BENCHMARKS } from "./benchmarks.ts";
import { readCommandLine } from "./command-line.ts";
import { withSection } from "./page.ts";
import { type Report, toMarkdown } from "./report.ts";

const ORDER = Object.keys(BENCHMARKS);
const MACHINE = `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`;

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function commandLine() {
  try {
    return readCommandLine(process.argv.slice(2), ORDER);
  } catch (error) {
    console.error(messageOf(error));
    process.exit(2);
  }
}

function publish(folder: string, name: string, markdown: string, files: Report["files"] = {}): void {
  mkdirSync(folder, { recursive: true });
  const page = join(folder, "benchmarks.md");
  writeFileSync(page, withSection(existsSync(page) ? readFileSync(page, "utf8") : "", name, markdown, ORDER));
  for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content);
}

const { data, names, sample, against, out } = commandLine();
let failed = false;
for (const [name, run] of Object.entries(BENCHMARKS)) {
  if (!names.includes(name)) continue;
  const scratch = mkdtempSync(join(tmpdir(), "pystreammcp-bench-"));
  const start = performance.now();
  let failures: string[];
  try {
    const report = await run(data, scratch, { sample, against });
    const flags = `--only ${name}${sample === undefined ? "" : ` --sample ${sample}`}`;
    const markdown = `${toMarkdown(report)}\n<sub>\`${flags}\`, on ${MACHINE}</sub>\n`;
    console.log(markdown);
    failures = report.failures ?? [];
    if (out && failures.length === 0) publish(out, name, markdown, report.files);
  } catch (error) {
    failures = [messageOf(error)];
  } finally {
    rmSync(scratch, { recursive: true });
  }
  for (const failure of failures) console.error(`FAILED ${name}: ${failure}`);
  failed ||= failures.length > 0;
  const section = out && failures.length === 0 ? `wrote its section of ${join(out, "benchmarks.md")}` : "wrote nothing";
  console.error(`${name} took ${Math.round((performance.now() - start) / 1000)} s and ${section}.\n`);
}
// A benchmark that threw may have left a server open, which would keep the process alive.
if (failed) process.exit(1);
