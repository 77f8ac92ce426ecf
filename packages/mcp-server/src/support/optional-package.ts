import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { VERSION } from "../version.ts";
import { HOST_PROJECT, siblingTarball } from "./installation.ts";

/**
 * Loads an optional peer, and gives its install command if it is missing. `load` holds the dynamic import, so that
 * the module keeps its types.
 */
export async function importOptional<Module>(name: string, feature: string, load: () => Promise<Module>) {
  try {
    return await load();
  } catch (cause) {
    // A package that is there but broken has an error of its own, which installing it again would not explain.
    const isMissing =
      cause instanceof Error &&
      "code" in cause &&
      cause.code === "ERR_MODULE_NOT_FOUND" &&
      cause.message.includes(`'${name}'`);
    if (!isMissing) throw cause;
    const message = `${feature} needs ${name}, which is not installed. ${installAdvice(name)}`;
    throw new PyStreamMCPError("missing_package", message, { cause });
  }
}

export function isInstalled(name: string): boolean {
  try {
    return Boolean(import.meta.resolve(name));
  } catch {
    return false;
  }
}

export function installAdvice(name: string): string {
  const [, id] = /^@pystreammcp\/(.+)/.exec(name) ?? [];
  const tarball = id && siblingTarball(id);
  // None of them needs an install script, so no dependency gets to run one.
  if (tarball) return `Run: npm install --ignore-scripts --prefix ${quoted(HOST_PROJECT)} ${quoted(tarball)}`;
  const advice = `Run "npm install ${name}" where @pystreammcp/mcp-server is installed (with -g if that is global).`;
  return id && VERSION === "0.0.0"
    ? `${advice} This build is on no registry, so give the path of its packed tarball in place of the name.`
    : advice;
}

function quoted(path: string): string {
  return process.platform === "win32" ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
