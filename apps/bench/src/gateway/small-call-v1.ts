import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { medianRatio } from "../speed/timing.ts";
import { gateway, type Program, script } from "./peers.ts";

const [WARM_UP, ROUNDS] = [5000, 3000];

async function connect(program: Program): Promise<Client> {
  const client = new Client({ name: "bench", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ ...program, cwd: "/", stderr: "ignore" }));
  return client;
}

function caller(client: Client, name: string, args: Record<string, unknown>) {
  return async () => {
    const result = await client.callTool({ name, arguments: args });
    if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result)}`);
  };
}

/** A small call through the gateway against the same call direct, with the client and the server on the 1.x SDK. */
export async function smallCallOnV1(scratch: string): Promise<string> {
  const up = script(new URL("upstream-v1.js", import.meta.url));
  const [direct, through] = [await connect(up), await connect(gateway(scratch, { up }))];
  const small = { text: "hello" };
  const relayed = caller(through, "pystreammcp_call_tool", { name: "up_echo", arguments: small });
  const straight = caller(direct, "echo", small);
  try {
    await medianRatio(WARM_UP, relayed, straight);
    return await medianRatio(ROUNDS, relayed, straight);
  } finally {
    await Promise.all([direct.close(), through.close()]);
  }
}
