import { readFileSync } from "node:fs";

/** The folder of this package's `package.json`. Every path to a file that it ships starts here. */
export const PACKAGE_ROOT = new URL("..", import.meta.url);

const manifest: { version: string } = JSON.parse(readFileSync(new URL("package.json", PACKAGE_ROOT), "utf8"));

export const VERSION = manifest.version;
