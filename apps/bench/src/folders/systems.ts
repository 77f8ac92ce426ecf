import type { Embedder, ModelOptions, Reranker, Turn } from "@pystreammcp/core";
import { splitAndSearch } from "../peers/vector-store.ts";
import type { Document } from "./documents.ts";
import { folderAgent } from "./folder-agent.ts";

export const OURS = ["no model", "with models"] as const;
export const SYSTEMS = [...OURS, "LangChain"] as const;
export type SystemName = (typeof SYSTEMS)[number];

export interface Models {
  embedder: Embedder;
  reranker: Reranker;
}

export interface System {
  /** `text` is what the model would read, and `flagged` whether it is told that there is no good match. */
  ask(question: string, maxTokens: number, history?: Turn[]): Promise<{ text: string; flagged: boolean }>;
  close(): Promise<void>;
}

async function ours(folder: string, indexPath: string, models: ModelOptions): Promise<System> {
  const { source, agent } = folderAgent(folder, indexPath, models);
  await source.refresh();
  return {
    async ask(question, maxTokens, history = []) {
      const { text, warnings } = await agent.query(question, { maxTokens, history });
      // A source that failed would otherwise count as one that found nothing.
      const broken = warnings.find(({ code }) => /_failed$|_timeout$/.test(code));
      if (broken) throw new Error(broken.message);
      return { text, flagged: warnings.some(({ code }) => code === "no_good_match") };
    },
    close: () => source.close(),
  };
}

async function peer(documents: Document[], embedder: Embedder): Promise<System> {
  const texts = documents.map(({ text }) => text);
  const search = await splitAndSearch(texts, embedder);
  return {
    async ask(question, maxTokens, history = []) {
      const earlier = history.filter(({ role }) => role === "user").map(({ content }) => content);
      return { text: await search([...earlier, question].join("\n"), maxTokens), flagged: false };
    },
    async close() {},
  };
}

/** `folder` holds `documents`. The system is ready for questions when this resolves. */
export function openSystem(name: SystemName, folder: string, documents: Document[], models: Models): Promise<System> {
  if (name === "LangChain") return peer(documents, models.embedder);
  return name === "no model" ? ours(folder, `${folder}-words.db`, {}) : ours(folder, `${folder}-models.db`, models);
}
