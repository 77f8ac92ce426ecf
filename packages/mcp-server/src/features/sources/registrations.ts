import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { type Agent, PyStreamMCPError, type RegisteredSource, SourceRegistry, type Warning } from "@pystreammcp/core";
import { messageOf } from "@pystreammcp/core/internal";
import * as z from "zod";
import { GuardedFiles, type ProgressListener } from "./guarded-files.ts";
import { ReadAccess } from "./read-access.ts";

const registrationSchema = z.object({
  description: z.string(),
  type: z.string().optional(),
  tags: z.array(z.string()).optional(),
  content: z.string().optional(),
  path: z.string().optional(),
});

export type Registration = z.output<typeof registrationSchema>;

export interface RegistrationsOptions {
  agent: Agent;
  roots: readonly string[];
  directory: string;
  projectId: string;
  /** Whether `load` rejects when the store fails: another replica could give the whole answer. */
  needsStore?: boolean;
  /** Whether a search of a registered path waits for its embedding. Default true. */
  waitForVectors?: boolean;
  onProgress?: ProgressListener;
}

type Scope = string | undefined;

/**
 * The sources that requests have registered. The agent's store is their record, and its registry follows it.
 * One that is registered with a scope is seen by that scope alone.
 */
export class Registrations {
  #options: RegistrationsOptions;
  readonly #access: ReadAccess;
  readonly #opened = new Set<GuardedFiles>();

  constructor(options: RegistrationsOptions) {
    this.#options = options;
    this.#access = new ReadAccess(options.roots, options.directory);
  }

  /** Stores a source, in place of any that was registered under this name. It is searched from the next `load`. */
  async save(name: string, registration: Registration, scope?: Scope): Promise<void> {
    const { agent, directory } = this.#options;
    const { path } = registration;
    this.#requireNotConfigured(name, scope);
    // What a registry would refuse must not be stored, or it would fail at every load.
    new SourceRegistry().register({ name, ...registration });
    if (path !== undefined) await this.#access.resolve(path);
    const stored = JSON.stringify({ ...registration, path: path && resolve(directory, path) });
    try {
      await agent.store.set("registrations", this.#keyPrefix(scope) + name, stored);
    } catch (cause) {
      throw new PyStreamMCPError("store_failed", `Source "${name}" was not registered: ${messageOf(cause)}`, { cause });
    }
  }

  /** Deletes a scope's own registration, and resolves to whether there was one. Other processes follow at their next `load`. */
  async delete(name: string, scope?: Scope): Promise<boolean> {
    const existed = await this.#options.agent.store
      .delete("registrations", this.#keyPrefix(scope) + name)
      .catch((cause: unknown) => {
        throw new PyStreamMCPError("store_failed", `Source "${name}" was not deleted: ${messageOf(cause)}`, { cause });
      });
    this.#drop(name, scope);
    return existed;
  }

  /** Brings the registry up to date with the store, which other processes write too. */
  async load(scope?: Scope): Promise<Warning[]> {
    const warnings: Warning[] = [];
    try {
      for (const owner of new Set([undefined, scope])) await this.#loadOwn(owner, warnings);
    } catch (cause) {
      if (this.#options.needsStore) throw cause;
      warnings.push({
        code: "store_failed",
        message: `Registered sources were not loaded: ${messageOf(cause)}`,
        cause,
      });
    }
    return warnings;
  }

  /** From the next `load`, a registered path is opened under these roots, or dropped if it lies outside them. */
  setRoots(roots: readonly string[]): void {
    this.#options = { ...this.#options, roots };
    this.#access.setRoots(roots);
  }

  /** Closes the indexes of every scope. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#opened].map((files) => files.close()));
  }

  #keyPrefix(scope: Scope): string {
    const { projectId } = this.#options;
    return `source:${JSON.stringify(scope === undefined ? projectId : [projectId, scope])}:`;
  }

  async #loadOwn(scope: Scope, warnings: Warning[]): Promise<void> {
    const { store, registry } = this.#options.agent;
    const prefix = this.#keyPrefix(scope);
    // Listed before the store is read, so that what another call restores meanwhile is not taken for deleted.
    const deleted = new Set(
      registry.listSources({ scope }).flatMap((entry) => (isConfigured(entry) ? [] : entry.name)),
    );
    // Sorted, since the order of sources breaks ties between passages.
    for (const key of (await store.keys("registrations", prefix)).sort()) {
      const name = key.slice(prefix.length);
      const stored = await store.get("registrations", key);
      if (stored === undefined) continue;
      deleted.delete(name);
      await this.#restore(name, stored, scope).catch((cause: unknown) => {
        this.#drop(name, scope);
        const message = `Registered source "${name}" was not loaded: ${messageOf(cause)}`;
        warnings.push({ code: "source_failed", source: name, message, cause });
      });
    }
    for (const name of deleted) this.#drop(name, scope);
  }

  async #restore(name: string, stored: string, scope: Scope): Promise<void> {
    const { agent, roots, directory, waitForVectors = true, onProgress } = this.#options;
    this.#requireNotConfigured(name, scope);
    const { path, ...fields } = registrationSchema.parse(JSON.parse(stored));
    // The roots may have narrowed since it was registered, or the path may have become a link.
    const realPath = path === undefined ? undefined : await this.#access.resolve(path);
    const fingerprint = createHash("sha256")
      .update(this.#keyPrefix(scope))
      .update(stored)
      .update(realPath === undefined ? "" : JSON.stringify([realPath, roots]))
      .digest("hex");
    if (fingerprintOf(this.#entry(name, scope)) === fingerprint) return;

    this.#drop(name, scope);
    const source = { name, ...fields, metadata: { registration: fingerprint } };
    const files = path && new GuardedFiles({ ...source, paths: [path], roots, directory, waitForVectors, onProgress });
    agent.registry.register(files || source, { scope });
    if (files) this.#opened.add(files);
  }

  #drop(name: string, scope: Scope): void {
    const entry = this.#entry(name, scope);
    // The entry may be a shared one, which a scope sees but does not own.
    if (fingerprintOf(entry) === undefined || !this.#options.agent.registry.unregister(name, { scope })) return;
    if (!(entry?.source instanceof GuardedFiles)) return;
    this.#opened.delete(entry.source);
    // Nothing reads its index any more, so a failure to close it harms no one.
    entry.source.close().catch(() => {});
  }

  #requireNotConfigured(name: string, scope: Scope): void {
    const entry = this.#entry(name, scope);
    if (entry && isConfigured(entry)) {
      throw new PyStreamMCPError("invalid_argument", `"${name}" is the name of a configured source. Choose another.`);
    }
  }

  #entry(name: string, scope: Scope): RegisteredSource | undefined {
    return this.#options.agent.registry.listSources({ scope }).find((entry) => entry.name === name);
  }
}

/** Whether the source comes from the server's owner, and not from a request. */
export function isConfigured(entry: RegisteredSource): boolean {
  return fingerprintOf(entry) === undefined;
}

function fingerprintOf(entry: RegisteredSource | undefined): unknown {
  return entry?.metadata.registration;
}
