import { MemoryVectorStore } from "@langchain/classic/vectorstores/memory";
import { RecursiveCharacterTextSplitter } from "@langchain/textsplitters";
import type { Embedder } from "@pystreammcp/core";
import { recount } from "../count.ts";

const SEPARATOR = "\n\n";
/** More than any budget here has room for. */
const CANDIDATES = 200;

/** LangChain's store in memory, holding `texts`. */
export function vectorStore(texts: string[], embedder: Embedder): Promise<MemoryVectorStore> {
  const embed = async (batch: string[], kind: "query" | "passage") =>
    (await embedder.embed(batch, { kind })).map((vector) => Array.from(vector));
  return MemoryVectorStore.fromTexts(
    texts,
    {},
    {
      embedDocuments: (batch) => embed(batch, "passage"),
      embedQuery: async (query) => (await embed([query], "query"))[0] ?? [],
    },
  );
}

/** Splits documents as LangChain's tutorial does. A question gets the nearest chunks, in order, while they fit. */
export async function splitAndSearch(documents: string[], embedder: Embedder) {
  const splitter = new RecursiveCharacterTextSplitter({ chunkSize: 1000, chunkOverlap: 200 });
  const chunks = await Promise.all(documents.map((text) => splitter.splitText(text)));
  const store = await vectorStore(chunks.flat(), embedder);
  return async (question: string, maxTokens: number): Promise<string> => {
    let taken = "";
    for (const { pageContent } of await store.similaritySearch(question, CANDIDATES)) {
      const longer = taken ? taken + SEPARATOR + pageContent : pageContent;
      if (recount(longer) > maxTokens) break;
      taken = longer;
    }
    return taken;
  };
}
