import type { Tool } from "ai";

type Execute = NonNullable<Tool["execute"]>;
type Options = Parameters<Execute>[1];

export interface ExecuteHooks {
  /** Rejects to refuse the call. Returns nothing, and so costs no wait, if there is nothing to check. */
  guard(input: unknown): Promise<void> | undefined;
  /** The error to throw in place of the tool's. */
  onError(error: unknown, input: unknown, options: Options): Promise<unknown>;
}

/**
 * `run` between the hooks. The SDK tells a stream of preliminary results from a single one by what `execute` returns
 * at once, so this cannot be an async function. `streams` says which to return when the guard has to be awaited.
 */
export function guardedExecute(run: Execute, streams: boolean, { guard, onError }: ExecuteHooks): Execute {
  return (input, options) => {
    const fail = async (error: unknown) => Promise.reject(await onError(error, input, options));
    const start = (): Promise<unknown> | AsyncIterable<unknown> => {
      try {
        const output: unknown = run(input, options);
        return isAsyncIterable(output) ? relay(output, fail) : Promise.resolve(output).catch(fail);
      } catch (error) {
        return fail(error);
      }
    };
    const checked = guard(input);
    if (!checked) return start();
    const outputs = after(checked, start);
    return streams ? outputs : lastOf(outputs);
  };
}

export function isGeneratorFunction(run: object): boolean {
  return Object.prototype.toString.call(run) === "[object AsyncGeneratorFunction]";
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.asyncIterator in value;
}

async function* relay(outputs: AsyncIterable<unknown>, fail: (error: unknown) => Promise<never>) {
  try {
    yield* outputs;
  } catch (error) {
    await fail(error);
  }
}

async function* after(checked: Promise<void>, start: () => Promise<unknown> | AsyncIterable<unknown>) {
  await checked;
  const output = start();
  if (isAsyncIterable(output)) yield* output;
  else yield await output;
}

async function lastOf(outputs: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown;
  for await (const output of outputs) last = output;
  return last;
}
