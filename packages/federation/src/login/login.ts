import { randomUUID } from "node:crypto";
import {
  auth,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientInformationMixed,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from "@modelcontextprotocol/client";
import { messageOf, PyStreamMCPError, untilAborted } from "@pystreammcp/core/internal";
import { TokenFile } from "../auth/token-file.ts";
import { endpointOf } from "../client/links/http-link.ts";
import { causesOf, Reporter } from "../client/reporter.ts";
import type { HttpServer, ServerConfig } from "../config/server-config.ts";
import { listenForCallback } from "./callback.ts";

export interface LoginOptions {
  /** Shows the user the page on which to grant access. It is always an http or https URL. */
  openUrl(url: string): unknown;
  /** Default: `auth` in the data folder. */
  authDirectory?: string | undefined;
  signal?: AbortSignal | undefined;
}

const LOGIN_TIMEOUT_MS = 10 * 60 * 1000;

/** Logs in to an HTTP server by OAuth, with PKCE and a loopback callback, and stores the tokens for `McpClient`. */
export async function login(config: ServerConfig, options: LoginOptions): Promise<void> {
  const server = httpServer(config);
  const reporter = new Reporter(config);
  const { url, headers } = endpointOf(server, reporter);
  if (server.confined) {
    throw new PyStreamMCPError("invalid_argument", `Server "${config.name}" is confined, so it would not use a login.`);
  }
  if (headers.has("authorization")) {
    const message = `Server "${config.name}" has credentials in the config, which would be sent in place of a login.`;
    throw new PyStreamMCPError("invalid_argument", message);
  }
  const signal = AbortSignal.any([AbortSignal.timeout(LOGIN_TIMEOUT_MS), ...(options.signal ? [options.signal] : [])]);
  const fetchFn: FetchLike = (target, init) => fetch(target, { ...init, signal });
  const state = randomUUID();
  let callback: Awaited<ReturnType<typeof listenForCallback>> | undefined;
  try {
    const challenge = await challengeOf(url, headers, fetchFn);
    callback = await listenForCallback(server.oauth?.callbackPort ?? 0, state);
    const file = await TokenFile.of(server.url, options.authDirectory);
    const provider = loginProvider(server, { redirectUrl: callback.url, state, file, reporter, ...options });
    const { resourceMetadataUrl, scope } = challenge;
    const flow = { serverUrl: url, resourceMetadataUrl, scope: server.oauth?.scope ?? scope, fetchFn };
    const { answer } = callback;
    const params = await untilAborted(signal, () => auth(provider, flow).then(() => answer));
    const code = params.get("code");
    if (!code) throw new Error(params.get("error_description") ?? params.get("error") ?? "no code came back");
    reporter.hide(code);
    await auth(provider, { ...flow, authorizationCode: code, iss: params.get("iss") ?? undefined });
  } catch (cause) {
    options.signal?.throwIfAborted();
    throw reporter.error("login_required", `was not logged in to: ${messageOf(causesOf(cause).at(-1))}`, { cause });
  } finally {
    callback?.close();
  }
}

/** Deletes the stored tokens, and resolves to whether there were any. The authorization server is not told. */
export async function logout(config: ServerConfig, options: Pick<LoginOptions, "authDirectory"> = {}) {
  const file = await TokenFile.of(httpServer(config).url, options.authDirectory);
  return file.locked(async () => {
    const wasLoggedIn = (await file.read()) !== undefined;
    await file.delete();
    return wasLoggedIn;
  });
}

function httpServer(config: ServerConfig): HttpServer {
  if ("url" in config) return config;
  const why =
    "problem" in config ? `is off: ${config.problem}` : "is a program, and only a server with a url has a login.";
  throw new PyStreamMCPError("invalid_argument", `Server "${config.name}" ${why}`);
}

/** A refusal says where the server's OAuth metadata is, and which scopes it wants. Legacy SSE refuses only a GET. */
async function challengeOf(url: URL, configured: Headers, fetchFn: FetchLike) {
  const accept = "application/json, text/event-stream";
  const headers = { ...Object.fromEntries(configured), accept, "content-type": "application/json" };
  for (const request of [{ method: "POST", body: '{"jsonrpc":"2.0","id":0,"method":"ping"}' }, { method: "GET" }]) {
    const response = await fetchFn(url, { ...request, headers, redirect: "manual" });
    await response.body?.cancel();
    if (response.status === 401) return extractWWWAuthenticateParams(response);
  }
  return {};
}

/** Holds one login in memory, and writes it only when it has succeeded: one that fails leaves the old tokens alone. */
function loginProvider(
  { oauth = {} }: HttpServer,
  flow: LoginOptions & { redirectUrl: string; state: string; file: TokenFile; reporter: Reporter },
): OAuthClientProvider {
  const { redirectUrl, file } = flow;
  let client: OAuthClientInformationMixed | undefined = oauth.clientId
    ? { client_id: oauth.clientId, client_secret: oauth.clientSecret }
    : undefined;
  let discovery: OAuthDiscoveryState | undefined;
  let resource: string | undefined;
  let verifier = "";
  return {
    redirectUrl,
    clientMetadata: {
      client_name: "PyStreamMCP",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    state: () => flow.state,
    tokens: () => undefined,
    // A configured client names no issuer, and the SDK would warn of that on the user's terminal.
    clientInformation: (context) => client && { issuer: context?.issuer, ...client },
    codeVerifier: () => verifier,
    discoveryState: () => discovery,
    saveClientInformation(value) {
      client = value;
      flow.reporter.hide(value.client_secret);
    },
    saveCodeVerifier(value) {
      verifier = value;
    },
    saveDiscoveryState(value) {
      discovery = value;
    },
    saveResourceUrl(value) {
      resource = value;
    },
    async redirectToAuthorization(url) {
      // The server chose this URL, and the system opens other schemes with other programs.
      if (!/^https?:$/.test(url.protocol)) throw new Error(`its login page is not a web page (${url.protocol})`);
      await flow.openUrl(url.href);
    },
    async saveTokens(tokens) {
      if (!client || !discovery) throw new Error("tokens came before the client was registered");
      const { authorizationServerUrl, authorizationServerMetadata: metadata } = discovery;
      // A configured secret stays in the config, where it can be changed.
      const stored = oauth.clientId ? { client_id: oauth.clientId } : client;
      await file.locked(() => file.write({ authorizationServerUrl, metadata, resource, client: stored, tokens }));
    },
  };
}
