import { registeredTracer } from "./open-telemetry.ts";
import { processWide } from "./process-wide.ts";

/** Names and figures only: never a question, an argument or a result. */
export type StageFacts = Record<string, string | number | boolean | undefined>;

export type Tracer = <Result>(
  stage: string,
  facts: StageFacts,
  run: () => Promise<Result>,
  outcome?: (result: Result) => StageFacts,
) => Promise<Result>;

const host = processWide<{ tracer?: Tracer | undefined }>("tracer", () => ({}));

/** Lets a host time each stage, in place of a registered OpenTelemetry provider. It tracks which runs inside which. */
export function setTracer(next: Tracer | undefined): void {
  host.tracer = next;
}

function currentTracer(): Tracer | undefined {
  return host.tracer ?? registeredTracer();
}

export const traced: Tracer = (stage, facts, run, outcome) => currentTracer()?.(stage, facts, run, outcome) ?? run();

/** `traced` for a generator. The stage ends with its last step, or when its reader leaves. */
export function tracedSteps<Step, Result>(
  stage: string,
  facts: StageFacts,
  steps: AsyncGenerator<Step, Result>,
  outcome: (result: Result) => StageFacts,
): AsyncGenerator<Step, Result> {
  const trace = currentTracer();
  if (!trace) return steps;
  return relayed(steps, (run) => trace(stage, facts, run, (last) => (last ? outcome(last.value) : {})));
}

type Last<Result> = IteratorReturnResult<Result> | undefined;

/** A generator runs in the context of whoever asks for its next step, so the asking is done inside `within`. */
async function* relayed<Step, Result>(
  steps: AsyncIterator<Step, Result>,
  within: (run: () => Promise<Last<Result>>) => Promise<Last<Result>>,
): AsyncGenerator<Step, Result> {
  let offer: (step: IteratorYieldResult<Step>) => void = () => {};
  let answer: (wantsMore: boolean) => void = () => {};
  const nextOffer = () => new Promise<IteratorYieldResult<Step>>((resolve) => (offer = resolve));
  let offered = nextOffer();
  const ended = within(async () => {
    for (;;) {
      const step = await steps.next();
      if (step.done) return step;
      const wantsMore = new Promise<boolean>((resolve) => (answer = resolve));
      offer(step);
      if (!(await wantsMore)) return void (await steps.return?.());
    }
  });
  try {
    for (;;) {
      const step = await Promise.race([offered, ended]);
      if (!step) throw new Error("The steps ended without a result.");
      if (step.done) return step.value;
      offered = nextOffer();
      yield step.value;
      answer(true);
    }
  } finally {
    answer(false);
    await ended;
  }
}
