import { type Filter, FilterRefused, matchesFilter, requireApplicable } from "../discovery/filter.ts";
import type { Source, SourceDocument } from "../discovery/source.ts";
import { messageOf, PyStreamMCPError } from "../errors.ts";
import type { SourceStatus } from "../planning/plan.ts";
import type { PassageContext, PassageRequest, RetrievedDocument } from "../retrieval/documents.ts";
import { isModelFailure } from "../semantic/call-model.ts";
import { traced } from "../trace.ts";
import { untilAborted } from "../until-aborted.ts";
import type { Warning } from "../warnings.ts";
import { type CacheSlot, documentsSchema, type SourceCache } from "./source-cache.ts";

export interface SourceRequest {
  source: Source;
  revision: number;
  question: string;
  passages: PassageRequest;
  limit: number;
  filter: Filter | undefined;
  timeoutMs: number | undefined;
  /** What is left of the question's limit on time. */
  timeLeftMs: number | undefined;
  /** The oldest cached answer that will do. */
  maxAgeMs: number | undefined;
  cache: SourceCache | undefined;
  scope: string | undefined;
  signal: AbortSignal;
}

export interface SourceAnswer {
  status: SourceStatus;
  documents: SourceDocument[];
  warnings: Warning[];
  /** How long it has been in the cache. */
  ageMs?: number;
  /** The question's limit ended it, before its own deadline. */
  outOfTime?: boolean;
}

const REFUSALS = ["tool_refused", "login_required", "path_outside_roots"];
/** A source that does not apply a filter is asked for this many times the documents, since some will not pass. */
const FILTERED_DEPTH = 5;
const DEFAULT_TIMEOUT_MS = 5000;
// Timers overflow beyond this, and would fire at once.
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** Asks one source under its deadline. A failure is an answer with a warning, unless it is a refusal of the filter. */
export function askSource(request: SourceRequest): Promise<SourceAnswer> {
  const outcome = ({ status, documents }: SourceAnswer) => {
    return { status, documents: documents.length, failed: status !== "answered" && status !== "cached" };
  };
  return traced("source", { source: request.source.name }, () => askUnderDeadline(request), outcome);
}

async function askUnderDeadline(request: SourceRequest): Promise<SourceAnswer> {
  const { source } = request;
  const ownTimeoutMs = request.timeoutMs ?? source.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const timeoutMs = Math.min(ownTimeoutMs, request.timeLeftMs ?? Infinity);
  const deadline = new AbortController();
  const startTimer = () =>
    setTimeout(
      () => deadline.abort(new DOMException("The deadline passed.", "TimeoutError")),
      Math.min(timeoutMs, LONGEST_TIMEOUT_MS),
    );
  let timer: ReturnType<typeof startTimer> | undefined = startTimer();
  const madeProgress = () => {
    // A limit that the caller set is never moved.
    if (timer === undefined || request.timeoutMs !== undefined || request.timeLeftMs !== undefined) return;
    clearTimeout(timer);
    timer = startTimer();
  };
  const signal = AbortSignal.any([request.signal, deadline.signal]);
  let slot: CacheSlot | undefined;
  try {
    return await untilAborted(signal, async () => {
      slot = await request.cache?.slotFor({ ...request, signal });
      return search({ ...request, passages: { ...request.passages, madeProgress } }, slot, signal);
    });
  } catch (error) {
    // A model that fails is the same error whether a local index or the ranking met it.
    if (FilterRefused.isInstance(error) || (source.local && isModelFailure(error))) throw error;
    const warning: Warning = deadline.signal.aborted
      ? {
          code: "source_timeout",
          source: source.name,
          message: `Source "${source.name}" did not answer in ${timeoutMs} ms.`,
        }
      : {
          code: "source_failed",
          source: source.name,
          message: `Source "${source.name}" failed: ${messageOf(error)}`,
          cause: error,
        };
    const outOfTime = deadline.signal.aborted && timeoutMs < ownTimeoutMs;
    // What a local source no longer has, or a tool may no longer give, must not come back from the cache.
    const refused = PyStreamMCPError.isInstance(error) && REFUSALS.includes(error.code);
    if (slot?.stale && !source.local && !refused) {
      const message = `${warning.message} Its last answer is used, from the cache.`;
      return { status: "stale", ...slot.stale, outOfTime, warnings: [{ ...warning, code: "stale_answer", message }] };
    }
    return { status: deadline.signal.aborted ? "timed_out" : "failed", documents: [], outOfTime, warnings: [warning] };
  } finally {
    clearTimeout(timer);
    timer = undefined;
  }
}

async function search(request: SourceRequest, slot: CacheSlot | undefined, signal: AbortSignal): Promise<SourceAnswer> {
  const { source, question, limit, filter, scope } = request;
  const cached = await slot?.fresh();
  if (cached) return { status: "cached", ...cached, warnings: [] };

  const warnings: Warning[] = [];
  const warn = (warning: Warning) => void warnings.push({ source: source.name, ...warning });
  const filtersHere = filter && !source.appliesFilter;
  if (filtersHere) requireApplicable(source.name, filter, undefined);
  const depth = filtersHere ? limit * FILTERED_DEPTH : limit;
  const context: PassageContext = {
    warn,
    passages: request.passages,
    ...(scope !== undefined && { scope }),
    ...(filter && { filter }),
  };
  const answer = await source.search(question, depth, signal, context);
  const parsed = documentsSchema.safeParse(answer);
  if (!parsed.success)
    throw new TypeError("search must return an array of strings or of objects with a `text` string.", {
      cause: parsed.error,
    });
  const passing = filtersHere ? passingFilter(source.name, parsed.data, filter) : parsed.data;
  if (passing.length < limit && parsed.data.length >= depth) {
    const message = `The filter was applied to the best ${depth} documents of "${source.name}", so others may match too.`;
    warn({ code: "search_incomplete", message });
  }
  const documents = passing.filter(({ finding }, at) => at < limit || finding);
  // An answer with a warning is incomplete, and the next try may do better.
  if (warnings.length === 0 && documents.every(({ storable }) => storable !== false)) await slot?.write(documents);
  return { status: "answered", documents, warnings };
}

function passingFilter(source: string, documents: RetrievedDocument[], filter: Filter): RetrievedDocument[] {
  const fields = new Set(documents.flatMap(({ metadata }) => Object.keys(metadata ?? {})));
  requireApplicable(source, filter, documents.length > 0 ? fields : undefined);
  return documents.filter(({ metadata }) => matchesFilter(metadata, filter));
}
