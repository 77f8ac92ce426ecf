import { homedir } from "node:os";
import { basename, dirname, join, parse } from "node:path";

export const CLIENTS = {
  "claude-desktop": "Claude Desktop",
  "claude-code": "Claude Code",
  cursor: "Cursor",
  vscode: "VS Code",
};

export type Client = keyof typeof CLIENTS;

/** A place where a client keeps servers. */
export interface Location {
  /** Absent for a file that is in none of the usual places. */
  client?: Client;
  file: string;
  /** Where the servers are in the file. Default: wherever any client puts them. */
  key?: string[];
  /** The project that the servers belong to. Absent if they are for all projects. */
  project?: string;
  /** Our config for these servers. It lies where their relative paths keep their meaning. */
  config: string;
  /** The gateway's name. It differs by place, since a client lets one place's entry hide another's. */
  name: string;
}

export function claudeCodeFiles(): { state: string; settings: string } {
  const folder = process.env.CLAUDE_CONFIG_DIR;
  return {
    state: join(folder || homedir(), ".claude.json"),
    settings: join(folder || join(homedir(), ".claude"), "settings.json"),
  };
}

export function knownLocations(project: string): Location[] {
  const at = (client: Client, file: string, config: string, suffix = "", more: Partial<Location> = {}): Location => ({
    client,
    file,
    config: join(dirname(file), config),
    name: `pystreammcp${suffix}`,
    ...more,
  });
  const { state } = claudeCodeFiles();
  const vscode = join(settingsFolder(), "Code", "User");
  const forUser = [
    at("claude-desktop", join(settingsFolder(), "Claude", "claude_desktop_config.json"), "pystreammcp.json"),
    at("claude-code", state, ".pystreammcp.json"),
    at("cursor", join(homedir(), ".cursor", "mcp.json"), "pystreammcp.json"),
    at("vscode", join(vscode, "mcp.json"), "pystreammcp.json"),
    at("vscode", join(vscode, "settings.json"), "pystreammcp.settings.json", "-settings"),
  ];
  const forProject = [
    at("claude-code", join(project, ".mcp.json"), "pystreammcp.json", "-project"),
    at("claude-code", state, "", "-local", {
      key: ["projects", project.replaceAll("\\", "/"), "mcpServers"],
      config: join(project, "pystreammcp.local.json"),
    }),
    at("cursor", join(project, ".cursor", "mcp.json"), "pystreammcp.json", "-project"),
    at("vscode", join(project, ".vscode", "mcp.json"), "pystreammcp.json", "-project"),
    at("vscode", join(project, ".vscode", "settings.json"), "pystreammcp.settings.json", "-workspace"),
  ];
  // In the home folder, Cursor's two files are one.
  const distinct = forProject.filter(({ config }) => !forUser.some((location) => location.config === config));
  return [...forUser, ...distinct.map((location) => ({ ...location, project }))];
}

/** What the file at this absolute path is to its client. */
export function locationsOfFile(file: string): Location[] {
  const folder = dirname(file);
  const owner = basename(folder).startsWith(".") ? dirname(folder) : folder;
  for (const project of [process.cwd(), folder, owner]) {
    const known = knownLocations(project).filter((location) => location.file === file);
    if (known.length > 0) return known;
  }
  return [{ file, config: join(folder, `${parse(file).name}.pystreammcp.json`), name: "pystreammcp" }];
}

function settingsFolder(): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  if (process.platform === "win32") return process.env.APPDATA || join(homedir(), "AppData", "Roaming");
  return process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
}
