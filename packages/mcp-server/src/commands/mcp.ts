import { keepHeapSmall } from "../cli/heap.ts";
import { printNote, printWarnings } from "../cli/output.ts";
import type { Interceptor } from "../gateway/interceptor.ts";
import { refuseLoop } from "../gateway/loops.ts";
import { federates, gatewayOf, localGatewayOf } from "../gateway/project-gateway.ts";
import { Runtime } from "../gateway/runtime.ts";
import { followListening } from "../mcp/listened-resources.ts";
import { GatewayServer } from "../mcp/server.ts";
import { serveUntilClosed } from "../mcp/stdio.ts";
import type { Project } from "../project/project.ts";
import { isMissing, type ProjectFlags, resolveSettings } from "../project/settings.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * A client waits for `tools/list` at every start. So nothing on the way there imports `@pystreammcp/local` or the main
 * entries of `core` and `federation`, other than for types. They load, and the servers and the embedding start, once it is answered.
 */
export async function mcp(paths: string[], flags: ProjectFlags): Promise<void> {
  const settings = await resolveSettings({ ...flags, agentId: "mcp_agent", paths, serves: true });
  // Refusing now, and not at the first call, lets the gateway above us say why this server is missing.
  refuseLoop(settings);
  // One source with a missing folder must not keep the client from the others.
  for (const { name, files } of settings.sources) {
    const missing = files?.paths.find(isMissing);
    if (missing) printWarnings([{ message: `Source "${name}" cannot be searched: "${missing}" does not exist.` }]);
  }
  if (process.stdin.isTTY) printNote("Waiting for an MCP client on stdin. Press Ctrl-D to stop.");

  const stopping = new AbortController();
  for (const signal of STOP_SIGNALS) process.once(signal, () => stopping.abort());
  const embeds = settings.agent.embedder !== undefined && settings.sources.some(({ files }) => files);
  let runtime: Promise<Runtime> | undefined;
  const keep = <Opened extends Project>(opening: Promise<Opened>) => {
    // Not sooner: a changed flag makes V8 refuse the code that was cached for a quick start.
    keepHeapSmall();
    const threaded = Promise.all([opening, import("../threads/offload.ts")]).then(([opened, { fitInThreads }]) => {
      fitInThreads(opened.agent);
      return opened;
    });
    runtime = threaded.then(async (opened) => {
      const running = new Runtime(settings, opened);
      if (embeds) (await import("../sources/embed-in-background.ts")).embedInBackground(running);
      return running;
    });
    // The call that needed the project reports its failure.
    runtime.catch(() => {});
    return threaded;
  };
  const openLocal = async () => (await import("../project/project.ts")).openProject(settings);
  const openWithServers = async () => {
    const opened = (await import("../project/federated.ts")).openFederatedProject(settings, { logs: true });
    if (!stopping.signal.aborted) opened.orchestrator.start();
    await opened.events.start();
    return opened;
  };
  const interceptors = async (): Promise<Interceptor[]> => {
    const [{ interceptorsOf }] = await Promise.all([import("../gateway/interceptors.ts"), gateway.backend.get()]);
    return runtime ? interceptorsOf(await runtime) : [];
  };
  const { gateway, ...connection } = federates(settings)
    ? gatewayOf(settings, () => keep(openWithServers()), { interceptors })
    : localGatewayOf(settings, () => keep(openLocal()), { interceptors });

  const onError = (error: Error) => printWarnings([error]);
  await serveUntilClosed(() => new GatewayServer(gateway, connection), {
    onError,
    signal: stopping.signal,
    ...(connection.relays && { onMessage: followListening(gateway, onError) }),
    ...((connection.relays || embeds) && {
      onListed: () => void (stopping.signal.aborted || gateway.backend.get().catch(onError)),
    }),
  });
  stopping.abort();
  await (await runtime)?.close();
}
