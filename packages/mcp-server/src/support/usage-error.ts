import { PyStreamMCPError } from "@pystreammcp/core/internal";

/** The command was called in a way that cannot work. It ends with exit code 2. */
export class UsageError extends PyStreamMCPError {
  constructor(message: string) {
    super("invalid_argument", message);
  }
}

/** The command has already printed what failed. It ends with exit code 1. */
export class ReportedFailure extends Error {}
