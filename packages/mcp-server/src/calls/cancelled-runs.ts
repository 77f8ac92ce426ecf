import { AsyncLocalStorage } from "node:async_hooks";

type Charge = (modelTokens: number) => Promise<void>;

const current = new AsyncLocalStorage<Charge>();

/** A cancelled call has no result that says what it spent, so its run tells `charge` itself, when it has stopped. */
export function withCancellationCharge<Result>(charge: Charge, work: () => Result): Result {
  return current.run(charge, work);
}

/** Does nothing for a call under no quota. */
export async function chargeCancelled(modelTokens: number): Promise<void> {
  if (modelTokens > 0) await current.getStore()?.(modelTokens);
}
