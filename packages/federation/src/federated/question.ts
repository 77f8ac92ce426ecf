import { PyStreamMCPError, type SourceDocument, type Warning } from "@pystreammcp/core";
import { documentsSchema, loadJobs, messageOf } from "@pystreammcp/core/internal";
import { noteMarkers, warningsToWire } from "@pystreammcp/core/internal/calls";
import type { PassageContext } from "@pystreammcp/core/internal/retrieval";
import { depthFor } from "@pystreammcp/core/internal/retrieval";
import type { OrchestrationContext } from "../operations/define.ts";
import { lastAnswer } from "./last-answers.ts";
import { sourcesToAsk } from "./projects.ts";
import { type FederatedRequest, inTime, type ProjectOutcome } from "./request.ts";

const DOCUMENTS_PER_SOURCE = 10;
/** An earlier answer must not get round a refusal. */
const NO_OUTAGES = ["unknown_server", "tool_refused", "login_required", "path_outside_roots"];

interface Asked {
  outcome: ProjectOutcome;
  documents: SourceDocument[];
  /** Whether it matches by meaning, so that its documents count without a word of the question. */
  semantic?: boolean;
}

/** Asks every project at once, and ranks all their answers together into one cited context. */
export async function answerQuestion(context: OrchestrationContext, request: FederatedRequest) {
  const { agent } = context;
  const { query, scope, signal } = request;
  const warnings: Warning[] = [];
  const failed = new AbortController();
  const each = { ...request, signal: signal ? AbortSignal.any([signal, failed.signal]) : failed.signal };
  const asked = await Promise.all(request.projects.map((project) => ask(context, project, each, warnings))).finally(
    () => failed.abort(),
  );

  const projects = asked.map(({ outcome }) => outcome);
  const named = (...statuses: string[]) =>
    projects.filter(({ status }) => statuses.includes(status)).map(({ project_name }) => JSON.stringify(project_name));
  const [silent, stale] = [named("failed", "timeout"), named("cached")];
  if (silent.length === projects.length)
    throw new PyStreamMCPError("source_failed", projects.map(({ error }) => error).join(" "));
  const notes = [
    ...(silent.length > 0 ? [`[No answer from: ${silent.join(", ")}]`] : []),
    ...(stale.length > 0 ? [`[Unavailable, so an earlier answer was used: ${stale.join(", ")}]`] : []),
  ];

  const found = asked.flatMap(({ outcome, documents, semantic = false }) =>
    documents.map((document, rank) => ({ source: outcome.project_name, document, rank, wanted: semantic })),
  );
  const { store, models, optimizationStrategy: strategy } = agent;
  const options = { ...models, query, strategy, budget: agent.budget(request.maxTokens), store, scope, signal, notes };
  const fitted = await (await loadJobs()).runJob("fitDocuments", found, options);
  await noteMarkers(store, scope, fitted.text);
  const data = {
    status: notes.length > 0 ? ("partial" as const) : ("success" as const),
    projects,
    contexts: fitted.passages.map(({ source, location, text, handle }) => ({ source, location, text, handle })),
    confidence: fitted.confidence,
    baseline_tokens: fitted.baselineTokens,
    optimized_tokens: fitted.optimizedTokens,
    warnings: warningsToWire([...warnings, ...fitted.warnings]),
  };
  return { text: fitted.text, data };
}

async function ask(
  context: OrchestrationContext,
  project: string,
  request: FederatedRequest,
  warnings: Warning[],
): Promise<Asked> {
  const { query, scope, fallback } = request;
  const last = await lastAnswer(context, scope, [project, query], documentsSchema);
  const { embedder, semanticFallback } = context.agent.models ?? {};
  const tokens = context.agent.budget(request.maxTokens).maxTokens;
  const depth = depthFor(tokens);
  let isComplete = true;
  const searchContext: PassageContext = {
    scope,
    passages: { asked: { text: query }, depth, embedder, semanticFallback },
    warn(warning) {
      isComplete &&= warning.code !== "search_incomplete";
      warnings.push({ source: project, ...warning });
    },
  };
  try {
    const { documents, semantic } = await inTime(request, async (signal) => {
      const sources = await sourcesToAsk(context, project, { scope, signal });
      const answers = sources.map(async (source) => {
        const answer = documentsSchema.parse(await source.search(query, DOCUMENTS_PER_SOURCE, signal, searchContext));
        // Two projects may each have a README.md.
        return answer.slice(0, DOCUMENTS_PER_SOURCE).map(({ location = source.name, ...document }) => ({
          ...document,
          location: location === project ? project : `${project}: ${location}`,
        }));
      });
      return { documents: (await Promise.all(answers)).flat(), semantic: sources.some((source) => source.semantic) };
    });
    if (documents.some(({ storable }) => storable === false)) await last.forget();
    else if (isComplete) await last.write(documents);
    return { outcome: { project_name: project, status: "success" }, documents, semantic };
  } catch (cause) {
    request.signal?.throwIfAborted();
    const code = PyStreamMCPError.isInstance(cause) ? cause.code : "source_failed";
    const error = `Project "${project}" failed: ${messageOf(cause)}`;
    if (fallback === "fail_fast") throw new PyStreamMCPError(code, error, { cause });
    const earlier = fallback === "use_cache" && !NO_OUTAGES.includes(code) ? await last.read() : undefined;
    const status = earlier ? "cached" : code === "source_timeout" ? "timeout" : "failed";
    return {
      outcome: { project_name: project, status, error, cached_at: earlier?.at },
      documents: earlier?.answer ?? [],
    };
  }
}
