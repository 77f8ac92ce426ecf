import type { Package } from "../folders/download.ts";
import type { Use } from "../folders/origin.ts";

export interface Repository extends Package {
  language: string;
  /** The folder of the package that is searched. */
  folder: string;
  /** Of the files whose functions and calls are the ground truth. */
  extensions: string[];
  /** What reads them: Python's `ast`, `go/ast`, javac, Oxc, or ctags with a pattern for calls. */
  truth: "python" | "go" | "java" | "oxc" | "ctags";
  use: Use;
}

function repository(
  use: Use,
  language: string,
  truth: Repository["truth"],
  spec: string,
  folder: string,
  extensions: string,
): Repository {
  const [, registry, name = "", version = ""] = /^(\w+) (\S+) (\S+)$/.exec(spec) ?? [];
  const known = (["npm", "pypi", "go", "crates", "maven"] as const).find((one) => one === registry);
  if (!known) throw new Error(`Unknown registry in "${spec}".`);
  return { use, language, truth, registry: known, package: name, version, folder, extensions: extensions.split(" ") };
}

export const REPOSITORIES: Repository[] = [
  repository("tuning", "Python", "python", "pypi click 8.1.7", ".", ".py"),
  repository("tuning", "TypeScript", "oxc", "npm rxjs 7.8.1", "src", ".ts"),
  repository("tuning", "Go", "go", "go github.com/spf13/cobra v1.8.1", ".", ".go"),
  repository("tuning", "Rust", "ctags", "crates regex-syntax 0.8.5", ".", ".rs"),
  repository("tuning", "Java", "java", "maven com.google.code.gson:gson 2.11.0", ".", ".java"),
  repository("tuning", "C", "ctags", "pypi lz4 4.3.3", ".", ".c .h"),
  repository("tuning", "C#", "ctags", "npm edge-js 23.1.0", "src", ".cs"),
  repository("held out", "Python", "python", "pypi Scrapy 2.12.0", ".", ".py"),
  repository("held out", "JavaScript", "oxc", "npm undici 6.21.0", "lib", ".js"),
  repository("held out", "Go", "go", "go github.com/gin-gonic/gin v1.10.0", ".", ".go"),
  repository("held out", "Rust", "ctags", "crates serde_json 1.0.133", ".", ".rs"),
  repository("held out", "Java", "java", "maven org.jsoup:jsoup 1.18.1", ".", ".java"),
  repository("held out", "C++", "ctags", "npm leveldown 6.1.1", "deps/leveldb", ".cc .h"),
  repository("held out", "Ruby", "ctags", "npm react-native 0.76.3", "scripts", ".rb"),
];
