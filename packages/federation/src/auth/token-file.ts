import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from "@modelcontextprotocol/client";
import writeFileAtomic from "write-file-atomic";
import { digest } from "../digest.ts";

/** All that a refresh needs, so that a token only ever goes back to the server that issued it. */
export interface Grant {
  authorizationServerUrl: string;
  metadata?: AuthorizationServerMetadata | undefined;
  resource?: string | undefined;
  client: OAuthClientInformationMixed;
  tokens: OAuthTokens;
  savedAt: number;
}

/** A lock that its holder has not touched for this long was left by a process that died. */
const STALE_MS = 10_000;

/** One server's login, in a file that only its owner can read. It goes by the URL: a name can be given to another server. */
export class TokenFile {
  readonly #path: string;

  private constructor(path: string) {
    this.#path = path;
  }

  static async of(url: string, directory: string | undefined): Promise<TokenFile> {
    const folder = directory ?? join((await import("@pystreammcp/local")).dataDirectory(), "auth");
    return new TokenFile(join(folder, `${digest(url)}.json`));
  }

  /** A file that is missing or damaged is no login. */
  async read(): Promise<Grant | undefined> {
    try {
      const grant: Grant = JSON.parse(await readFile(this.#path, "utf8"));
      return typeof grant.tokens.access_token === "string" && grant.client.client_id ? grant : undefined;
    } catch {
      return undefined;
    }
  }

  async write(grant: Omit<Grant, "savedAt">): Promise<Grant> {
    const saved = { ...grant, savedAt: Date.now() };
    await writeFileAtomic(this.#path, JSON.stringify(saved), { mode: 0o600 });
    return saved;
  }

  delete(): Promise<void> {
    return rm(this.#path, { force: true });
  }

  /** Runs `work` while no other client, in any process, does so for this file. */
  async locked<Result>(work: () => Promise<Result>): Promise<Result> {
    await mkdir(dirname(this.#path), { recursive: true, mode: 0o700 });
    // Loaded late, since it installs signal handlers.
    const { lock } = await import("proper-lockfile");
    const release = await lock(this.#path, {
      realpath: false,
      stale: STALE_MS,
      retries: { retries: 600, minTimeout: 20, maxTimeout: 100 },
      // The default throws from a timer, which would end the process.
      onCompromised: () => {},
    });
    try {
      return await work();
    } finally {
      await release().catch(() => {});
    }
  }
}
