// Compares the signatures of each public entry point with its report in scripts/surface/api. --update rewrites them.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { listPackages, ROOT } from "./workspace.ts";

const REPORTS = join(ROOT, "scripts", "surface", "api");
const SILENT = { default: { logLevel: ExtractorLogLevel.None, addToApiReportFile: false } };

function reportOf(folder: string, declarations: string, scratch: string): string {
  const entry = join(folder, declarations);
  const compilerOptions = { module: "nodenext", target: "es2023", strict: true, skipLibCheck: true, types: ["node"] };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      newlineKind: "lf",
      apiReport: {
        enabled: true,
        reportFileName: "entry",
        reportFolder: scratch,
        reportTempFolder: join(scratch, "new"),
        // A type that a signature uses is part of it, whether or not it can be imported.
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: SILENT, tsdocMessageReporting: SILENT },
    },
  });
  const { succeeded } = Extractor.invoke(config, {
    localBuild: true,
    messageCallback(message) {
      message.handled = message.logLevel !== ExtractorLogLevel.Error;
    },
  });
  if (!succeeded) throw new Error(`The declarations of ${entry} have errors.`);
  // Whether a member has a comment is not part of its signature.
  return readFileSync(join(scratch, "entry.api.md"), "utf8").replace(
    /^ *\/\/ (?:@public)? ?(?:\(undocumented\))?\n/gm,
    "",
  );
}

const scratch = mkdtempSync(join(tmpdir(), "pystreammcp-api-"));
const changed: string[] = [];
mkdirSync(REPORTS, { recursive: true });
try {
  for (const { id, folder, manifest } of listPackages()) {
    for (const [path, { types }] of Object.entries(manifest.exports ?? {})) {
      if (path.startsWith("./internal")) continue;
      const file = join(REPORTS, `${id}${path.slice(1).replaceAll("/", ".")}.txt`);
      const report = reportOf(folder, types, scratch);
      if (process.argv.includes("--update")) writeFileSync(file, report);
      else if (!existsSync(file) || readFileSync(file, "utf8") !== report) changed.push(manifest.name + path.slice(1));
    }
  }
} finally {
  rmSync(scratch, { recursive: true });
}
if (changed.length > 0) {
  console.error(`The signatures of ${changed.join(", ")} changed. If that is meant, run pnpm update:surface.`);
  process.exitCode = 1;
} else console.log("Signatures: as reported");
