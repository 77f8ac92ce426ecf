import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, type Result } from "@modelcontextprotocol/server";
import { isRecord } from "@pystreammcp/core/internal";

/** The SDK's list of what the server's owner registered, with ours in front. No `key` appears twice. */
export function mergedList(
  owners: Result,
  list: string,
  key: string,
  ours: readonly Record<string, unknown>[],
): Result {
  const registered = [owners[list]].flat().filter(isRecord);
  const taken = new Set(registered.map((entry) => entry[key]));
  return {
    ...owners,
    [list]: [...ours.filter((entry) => !taken.has(entry[key]) && taken.add(entry[key])), ...registered],
  };
}

/** Whether this is the SDK's answer for a prompt, resource or template that the server's owner did not register. */
export function isNotRegistered(error: unknown): boolean {
  if (error instanceof ResourceNotFoundError) return true;
  if (!(error instanceof ProtocolError)) return false;
  return (
    error.code === ProtocolErrorCode.MethodNotFound ||
    /^(?:(?:Prompt|Resource template) .* not found|Resource URI .* is invalid)$/s.test(error.message)
  );
}
