export type ErrorCode =
  | "invalid_argument"
  | "budget_too_small"
  | "input_too_large"
  | "nesting_too_deep"
  | "unknown_handle"
  | "path_not_found"
  | "path_outside_roots"
  | "unreadable_file"
  | "invalid_config"
  | "store_failed"
  | "source_failed"
  | "source_timeout"
  | "quality_gate"
  | "unknown_tool"
  | "tool_refused"
  | "tool_failed"
  | "unknown_server"
  | "server_unavailable"
  | "server_timeout"
  | "model_unavailable"
  | "model_failed"
  | "missing_key"
  | "context_overflow"
  | "malformed_reply"
  | "rate_limited"
  | "quota_exceeded"
  | "limit_reached"
  | "cancelled"
  | "missing_package"
  | "login_required";

// A registered symbol, so that the check also holds across two installed copies of this package.
const BRAND = Symbol.for("pystreammcp.error");

/** Every error that PyStreamMCP raises itself. Branch on `code`; `message` is for people and models. */
export class PyStreamMCPError extends Error {
  override readonly name: string = "PyStreamMCPError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static isInstance(error: unknown): error is PyStreamMCPError {
    return typeof error === "object" && error !== null && BRAND in error;
  }

  /** @internal Makes `instanceof PyStreamMCPError` hold across copies too. A subclass keeps the usual test. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore-start lint/complexity/noThisInStatic: it is the class on the right of `instanceof`
    if (this === PyStreamMCPError) return PyStreamMCPError.isInstance(value);
    return Function.prototype[Symbol.hasInstance].call(this, value);
    // biome-ignore-end lint/complexity/noThisInStatic: as above
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns `value` if it is a whole number of at least `minimum`, and names the argument otherwise. */
export function requireInteger(name: string, value: number, minimum: number): number {
  if (Number.isSafeInteger(value) && value >= minimum) return value;
  throw new PyStreamMCPError(
    "invalid_argument",
    `${name} must be a whole number of at least ${minimum}; got ${value}.`,
  );
}

export function requireText(name: string, value: string): string {
  if (typeof value === "string" && value.trim() !== "") return value;
  throw new PyStreamMCPError("invalid_argument", `${name} must be a non-empty string.`);
}
