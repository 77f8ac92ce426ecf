import { INTERNAL_ERROR, INVALID_REQUEST, PARSE_ERROR } from "@modelcontextprotocol/server";
import { HttpError } from "../errors.ts";

const SERVER_ERROR = -32000;
const RPC_CODES = new Map([
  ["parse_error", PARSE_ERROR],
  ["invalid_request", INVALID_REQUEST],
  ["input_too_large", INVALID_REQUEST],
  ["unknown_session", -32001],
  ["internal_error", INTERNAL_ERROR],
]);

export function isMcpPath(path: string): boolean {
  return path === "/mcp" || path === "/sse" || path === "/messages";
}

/** Anything thrown, as a JSON-RPC error. One that is not ours tells the caller nothing. */
export function rpcRefusal(thrown: unknown): Response {
  const { status, code, message, retryAfterSeconds } =
    thrown instanceof HttpError
      ? thrown
      : new HttpError(500, "internal_error", "Internal error. See the server's log.");
  const headers = new Headers();
  if (retryAfterSeconds !== undefined) headers.set("Retry-After", String(Math.ceil(retryAfterSeconds)));
  if (status === 401) headers.set("WWW-Authenticate", "Bearer");
  const error = { code: RPC_CODES.get(code) ?? SERVER_ERROR, message, data: { code } };
  return Response.json({ jsonrpc: "2.0", id: null, error }, { status, headers });
}
