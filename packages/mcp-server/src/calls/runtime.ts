import type { SharedStore } from "@pystreammcp/core";
import { messageOf } from "@pystreammcp/core/internal";
import type { Project } from "../app/project.ts";
import type { ProjectSettings } from "../config/settings.ts";
import { printNote } from "../support/output.ts";

export type LogLevel = "debug" | "info" | "warn" | "error";
export type Log = (level: LogLevel, message: string, fields?: Record<string, unknown>) => void;
type Hook = () => unknown;

/** Warnings and errors as plain lines on stderr. */
export const plainLog: Log = (level, message) => {
  if (level === "warn" || level === "error") printNote(`${level === "warn" ? "warning" : level}: ${message}`);
};

/** What a capability is given, over stdio as over HTTP. */
export class Runtime<Opened extends Project = Project> {
  /** A reload replaces them, so read them at each use, or again in `onReload`. */
  settings: ProjectSettings;
  readonly project: Opened;
  readonly log: Log;
  readonly #reloadHooks: ((settings: ProjectSettings, previous: ProjectSettings) => unknown)[] = [];
  readonly #closeHooks: Hook[] = [];
  #closing: Promise<void> | undefined;

  constructor(settings: ProjectSettings, project: Opened, log: Log = plainLog) {
    this.settings = settings;
    this.project = project;
    this.log = log;
    this.onClose(() => project.close());
  }

  get store(): SharedStore {
    return this.project.store;
  }

  onReload(hook: (settings: ProjectSettings, previous: ProjectSettings) => unknown): void {
    this.#reloadHooks.push(hook);
  }

  /** Hooks run one at a time, the latest first, while the store is still open: the place to flush. */
  onClose(hook: Hook): void {
    this.#closeHooks.unshift(hook);
  }

  async reload(settings: ProjectSettings): Promise<void> {
    const previous = this.settings;
    this.settings = settings;
    await this.runHooks(this.#reloadHooks.map((hook) => () => hook(settings, previous)));
  }

  close(): Promise<void> {
    this.#closing ??= this.runHooks(this.#closeHooks);
    return this.#closing;
  }

  /** One that fails does not keep the others from running. */
  protected async runHooks(hooks: readonly Hook[]): Promise<void> {
    for (const hook of hooks) {
      try {
        await hook();
      } catch (error) {
        this.log("error", messageOf(error));
      }
    }
  }
}
