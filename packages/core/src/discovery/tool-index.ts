import { requireInteger, requireText } from "../errors.ts";
import { type IndexOptions, modelsOf, requireModels } from "../ranking/models.ts";
import { isRecord } from "../records.ts";
import { MeaningIndex, spelledOut } from "../semantic/meaning-index.ts";
import { TOOL_FIELDS } from "./fields.ts";
import { WordIndex } from "./word-index.ts";

/** A tool as MCP lists it, with the server that it belongs to if there are several. */
export interface ToolDefinition {
  name: string;
  title?: string | undefined;
  description?: string | undefined;
  inputSchema?: unknown;
  server?: string | undefined;
}

export interface ToolMatch<Tool> {
  /** The very object that the index was given. */
  tool: Tool;
  score: number;
}

/** Finds tools by what they do. */
export class ToolIndex<Tool extends ToolDefinition = ToolDefinition> {
  readonly #index: WordIndex<Tool>;
  readonly #tools: Tool[];
  readonly #options: IndexOptions;
  #meaning: MeaningIndex<Tool> | undefined;

  constructor(tools: readonly Tool[], options: IndexOptions = {}) {
    requireModels(options);
    this.#options = { ...options };
    this.#tools = [...tools];
    for (const tool of tools) requireText("A tool's name", tool.name);
    this.#index = new WordIndex<Tool>(this.#tools, TOOL_FIELDS);
  }

  /** The tools that share a word with `query`, typos aside, or, with an embedder, are close to it in meaning. Best first. */
  async search(
    query: string,
    options: IndexOptions & { limit?: number; signal?: AbortSignal } = {},
  ): Promise<ToolMatch<Tool>[]> {
    const { limit = 5, signal } = options;
    requireText("query", query);
    requireInteger("limit", limit, 1);
    signal?.throwIfAborted();
    const models = modelsOf(options, this.#options);
    const hits = await (models ? this.#byMeaning().search(query, limit, models) : this.#index.search(query, limit));
    return hits.map(({ item, score }) => ({ tool: item, score }));
  }

  #byMeaning(): MeaningIndex<Tool> {
    this.#meaning ??= new MeaningIndex(this.#tools, this.#index, describeTool, parametersOf);
    return this.#meaning;
  }
}

function describeTool({ name, title, description, server }: ToolDefinition): string {
  return [title, description, server && server !== name && `(${spelledOut(server)})`].filter(Boolean).join(" ");
}

function parametersOf({ inputSchema }: ToolDefinition): string {
  const properties = isRecord(inputSchema) ? inputSchema.properties : undefined;
  return isRecord(properties) ? spelledOut(Object.keys(properties).join(", ")) : "";
}
