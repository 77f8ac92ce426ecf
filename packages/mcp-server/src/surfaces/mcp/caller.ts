import { randomUUID } from "node:crypto";
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ElicitRequestParams,
  isSpecType,
  type JSONRPCRequest,
  type Result,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { ToolCallOptions, ToolProgress } from "@pystreammcp/core";
import { isRecord, PyStreamMCPError } from "@pystreammcp/core/internal";
import type { CallOrigin } from "../../calls/call.ts";
import { ANSWER_TIME_MS, ParkedCalls, type Round } from "../../gateway/parked-calls.ts";

const FIRST_CURRENT_REVISION = "2026-07-28";
const LONGEST_NAME = 100;

/** One client, as the work done for it sees it: its scope, its cancellation, and ways to tell and ask it things. */
export class Caller {
  readonly server: Server;
  readonly scope: string | undefined;
  readonly #parked: ParkedCalls;
  readonly #origin: () => CallOrigin;

  constructor(server: Server, scope: string | undefined, parked: ParkedCalls, origin: () => CallOrigin) {
    this.#origin = origin;
    this.server = server;
    this.scope = scope;
    this.#parked = parked;
  }

  /** On a current revision a client is sent only what belongs to one of its requests. */
  get isCurrent(): boolean {
    return (this.server.getNegotiatedProtocolVersion() ?? "") >= FIRST_CURRENT_REVISION;
  }

  origin({ mcpReq }: ServerContext): CallOrigin {
    const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
    const info = envelope[CLIENT_INFO_META_KEY] ?? this.server.getClientVersion();
    const agentId = isRecord(info) && typeof info.name === "string" ? info.name.slice(0, LONGEST_NAME) : undefined;
    const traceparent = mcpReq._meta?.traceparent;
    return { ...this.#origin(), agentId, traceparent: typeof traceparent === "string" ? traceparent : undefined };
  }

  options({ mcpReq }: ServerContext) {
    return { scope: this.scope, signal: mcpReq.signal };
  }

  /** The rest of a parked call, if this request brings its answers. */
  resume(request: JSONRPCRequest, context: ServerContext): Promise<Result> | undefined {
    const state = context.mcpReq.requestState();
    if (!ParkedCalls.issued(state)) return undefined;
    return this.#parked.resume(state, this.#round(request, context), context.mcpReq.inputResponses);
  }

  run(request: JSONRPCRequest, context: ServerContext, work: (call: ToolCallOptions) => Promise<Result>) {
    const { scope } = this;
    const { signal, send } = context.mcpReq;
    const onProgress = progressSender(context);
    const modes = this.#elicitationModes(context);
    if (!modes) return work({ scope, signal, onProgress });
    if (this.isCurrent) {
      return this.#parked.start(this.#round(request, context), ({ ask, ...call }) =>
        work({ ...call, scope, elicit: async (question) => ask(askable(question, modes)) }),
      );
    }
    const elicit: ToolCallOptions["elicit"] = async (question) =>
      send({ method: "elicitation/create", params: askable(question, modes) }, { signal, timeout: ANSWER_TIME_MS });
    return work({ scope, signal, onProgress, elicit });
  }

  #round({ method, params = {} }: JSONRPCRequest, context: ServerContext): Round {
    const subject = [method, params.name, params.uri, params.arguments];
    return { ...this.options(context), subject, onProgress: progressSender(context) };
  }

  #elicitationModes({ mcpReq }: ServerContext): string[] | undefined {
    const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
    const capabilities = this.isCurrent ? envelope[CLIENT_CAPABILITIES_META_KEY] : this.server.getClientCapabilities();
    const declared = isRecord(capabilities) ? capabilities.elicitation : undefined;
    if (!isRecord(declared)) return undefined;
    const modes = ["form", "url"].filter((mode) => declared[mode] !== undefined);
    return modes.length > 0 ? modes : ["form"];
  }
}

function progressSender({ mcpReq }: ServerContext) {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  return ({ progress, total, message }: ToolProgress) => {
    // It fails only when the client has gone, and that cancels the call.
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress, total, message } })
      .catch(() => {});
  };
}

/** Throws for a question that this client could not show. */
function askable({ _meta, task: _task, ...question }: Record<string, unknown>, modes: string[]): ElicitRequestParams {
  const mode = String(question.mode ?? "form");
  if (!modes.includes(mode)) throw new PyStreamMCPError("tool_refused", `The client takes no ${mode} questions.`);
  // Older revisions want an id on a question that sends the user to a page.
  const params: unknown = mode === "url" ? { elicitationId: randomUUID(), ...question } : question;
  if (isSpecType.ElicitRequestParams(params)) return params;
  throw new PyStreamMCPError("invalid_argument", "The question is not a valid elicitation request.");
}
