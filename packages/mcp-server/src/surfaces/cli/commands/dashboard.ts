import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, Option } from "commander";
import writeFileAtomic from "write-file-atomic";
import { openProject } from "../../../app/project.ts";
import { type ProjectFlags, resolveSettings } from "../../../config/settings.ts";
import { type OutputFlags, printExactly, printLine, printNote } from "../../../support/output.ts";
import { buildReport } from "../../dashboard/report.ts";
import { RANGES, type Range, type Report } from "../../dashboard/schema.ts";
import { harmlessJson, renderNotices, renderReport } from "../../dashboard/terminal.ts";
import { describeCommand } from "../help.ts";
import { nonBlank, options } from "../options.ts";

interface DashboardFlags extends ProjectFlags, OutputFlags {
  range: Range;
  static?: boolean;
  alerts?: boolean;
  recommendations?: boolean;
  export?: string;
}

const REFRESH_MS = 2000;
const CLEAR = "\x1b[H\x1b[2J";
const [ENTER_SCREEN, LEAVE_SCREEN] = ["\x1b[?1049h\x1b[?25l", "\x1b[?25h\x1b[?1049l"];

export function declare(command: Command): void {
  describeCommand(command, {
    details:
      "Shows what the commands, stdio clients and the server have saved, for all clients together. " +
      "In a terminal it refreshes until Ctrl-C.",
    flags: [
      new Option("--range <range>", "how far back to look").choices(RANGES).default("7d"),
      new Option("--static", "print once, as when the output is not a terminal"),
      new Option("--alerts", "print only the alerts"),
      new Option("--recommendations", "print only the recommendations"),
      new Option("--export <file>", "write all figures to a JSON file").argParser(nonBlank),
      options.config(),
      options.json(),
    ],
    examples: ["pystreammcp dashboard", "pystreammcp dashboard --range 30d --export usage.json"],
  }).action(dashboard);
}

async function dashboard(flags: DashboardFlags): Promise<void> {
  const settings = await resolveSettings({ ...flags, semantic: false, withoutCatalog: true });
  const project = openProject(settings);
  // No server is started for a look at the figures, so their health is left to doctor.
  const servers = settings.gateway.servers.map(({ name }) => ({ name }));
  const read = () => buildReport(project.usage, { range: flags.range, scope: undefined, admin: true, servers });
  const isOnce = flags.static || flags.alerts || flags.recommendations || flags.export || flags.json;
  try {
    await (isOnce || !process.stdout.isTTY ? print(await read(), flags) : watch(read));
  } finally {
    await project.close();
  }
}

async function print(report: Report, flags: DashboardFlags): Promise<void> {
  if (flags.export) {
    await writeFileAtomic(flags.export, `${harmlessJson(report)}\n`, { mode: 0o600 }).catch((cause) => {
      throw new Error(`Cannot write "${flags.export}": ${cause.code ?? cause.message}`, { cause });
    });
    printNote(`Wrote ${flags.export}`);
  }
  const chosen = (["alerts", "recommendations"] as const).filter((name) => flags[name]);
  if (chosen.length > 0) {
    if (flags.json) return printLine(harmlessJson(Object.fromEntries(chosen.map((name) => [name, report[name]]))));
    const titles = { alerts: "Alerts", recommendations: "Recommendations" };
    return printLine(chosen.map((name) => renderNotices(titles[name], report[name])).join("\n\n"));
  }
  if (flags.json) return printLine(harmlessJson(report));
  if (!flags.export || flags.static) await printLine(renderReport(report));
}

async function watch(read: () => Promise<Report>): Promise<void> {
  const stop = Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal))).then(() => true);
  process.stdout.write(ENTER_SCREEN);
  const timers = new AbortController();
  try {
    do {
      const lines = renderReport(await read()).split("\n");
      const shown = lines.slice(0, Math.max(1, (process.stdout.rows || lines.length + 3) - 3));
      const more = shown.length < lines.length ? " --static prints the rest." : "";
      await printExactly(`${CLEAR}${shown.join("\n")}\n\nCtrl-C ends this.${more}\n`);
    } while (!(await Promise.race([stop, sleep(REFRESH_MS, false, { signal: timers.signal })])));
  } finally {
    timers.abort();
    process.stdout.write(LEAVE_SCREEN);
  }
}
