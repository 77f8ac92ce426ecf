import { posix } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { isRecord } from "@pystreammcp/core/internal";
import MarkdownIt from "markdown-it";
import { textOf } from "../documents/frontmatter.ts";
import { bodyOf, type Concept, EXTENSION } from "./concept.ts";

// Unjoined, an escaped bracket is a token of its own, and so starts no link.
const markdown = new MarkdownIt("commonmark").disable("text_join");
const WIKI_LINK = /\[\[([^[\]|#\n]+)(?:[|#][^[\]\n]*)?\]\]/g;
const LONGEST_CONTEXT = 600;
const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;

/** Which concepts a concept leads to. A broken link leads nowhere, and no link makes anything be read. */
export class Links {
  readonly #byId = new Map<string, Concept>();
  readonly #byName = new Map<string, Concept>();
  readonly #known = new Map<Concept, Map<Concept, string>>();

  constructor(concepts: readonly Concept[]) {
    for (const concept of concepts) this.#byId.set(concept.id.normalize(), concept);
    // Of two with one name the first wins, and a path wins over any title.
    const lastFirst = concepts.toReversed();
    for (const concept of lastFirst) this.#byName.set(looseName(concept.title), concept);
    for (const concept of lastFirst) this.#byName.set(looseName(posix.basename(concept.id)), concept);
    for (const concept of lastFirst) this.#byName.set(looseName(concept.id), concept);
  }

  /** Each concept that this one links to, with the words around the links. */
  from(concept: Concept): Map<Concept, string> {
    const known = this.#known.get(concept);
    if (known) return known;
    const linked = new Map<Concept, string>();
    const add = (to: Concept | undefined, around: string) => {
      if (to && to !== concept) linked.set(to, `${linked.get(to) ?? ""} ${around}`.slice(0, LONGEST_CONTEXT));
    };
    for (const { children } of markdown.parse(bodyOf(concept), {})) {
      const tokens = children ?? [];
      const around = tokens.map(({ content }) => content).join(" ");
      for (const token of tokens) {
        if (token.type === "link_open") add(this.#atUrl(concept, token.attrGet("href") ?? ""), around);
        if (token.type !== "text") continue;
        for (const [, name = ""] of token.content.matchAll(WIKI_LINK)) add(this.#named(concept, name.trim()), around);
      }
    }
    const { sources } = concept.fields;
    for (const { resource, title } of (Array.isArray(sources) ? sources : [sources]).filter(isRecord)) {
      add(this.#atUrl(concept, textOf(resource) ?? ""), textOf(title) ?? "");
    }
    this.#known.set(concept, linked);
    return linked;
  }

  #atUrl(from: Concept, url: string): Concept | undefined {
    return EXTERNAL.test(url) ? undefined : this.#atPath(from, percentDecoded(url.replace(/[?#].*/s, "")));
  }

  #atPath(from: Concept, path: string): Concept | undefined {
    const id = path.replaceAll("\\", "/").replace(EXTENSION, "").normalize();
    const beside = id.startsWith("/") ? undefined : this.#byId.get(posix.join(posix.dirname(from.id), id).normalize());
    return beside ?? this.#byId.get(posix.join(".", id));
  }

  /** The Python product's `[[name.md]]` gives a file's name, with or without its folder. */
  #named(from: Concept, name: string): Concept | undefined {
    return this.#atPath(from, name) ?? this.#byName.get(looseName(name.replace(EXTENSION, "")));
  }
}

/** As the Python product makes a file's name of a title. */
export function looseName(name: string): string {
  return name.normalize().toLowerCase().replace(/[ /]/g, "_");
}
