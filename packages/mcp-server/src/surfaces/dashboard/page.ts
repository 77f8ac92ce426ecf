import { readFile } from "node:fs/promises";
import { etag } from "hono/etag";
import { PACKAGE_ROOT } from "../../version.ts";
import type { App } from "../server/app.ts";

const HEADERS = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-cache",
};

const FILES = [
  ["/dashboard", "index.html", "text/html"],
  ["/dashboard/main.js", "main.js", "text/javascript"],
  ["/dashboard/main.css", "main.css", "text/css"],
  ["/dashboard/icon.svg", "icon.svg", "image/svg+xml"],
] as const;

/** The page holds no figure, so it needs no key. All of its links are relative, for the sake of a mount prefix. */
export function mountPage(app: App): void {
  for (const [path, file, type] of FILES) {
    app.get(path, etag(), async ({ body }) => {
      const text = await readFile(new URL(`dist/page/${file}`, PACKAGE_ROOT), "utf8");
      return body(text, 200, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` });
    });
  }
  app.get("/dashboard/", ({ redirect }) => redirect("../dashboard"));
}
