import { AsyncLocalStorage } from "node:async_hooks";

export interface RequestContext {
  id: string;
  traceId?: string;
  /** It arrived after a shutdown began, so it may answer or cancel a call, but not start one. */
  isLate: boolean;
  /** Timers and processes that a request started inherit its context, and outlive it. */
  holders: number;
}

export const requests = new AsyncLocalStorage<RequestContext>();

/** The HTTP request that the running code is working for, while it or one of its calls is unfinished. */
export function currentRequest(): RequestContext | undefined {
  const request = requests.getStore();
  return request && request.holders > 0 ? request : undefined;
}
