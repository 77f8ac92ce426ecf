import { type MessagePort, parentPort } from "node:worker_threads";
import { type JobName, type Jobs, loadJobs } from "@pystreammcp/core/internal";
import { type Outcome, outcomeOf, type Service, type ServiceCall, unwrap } from "./messages.ts";

interface Request {
  name: JobName;
  input: Jobs[JobName]["input"];
  options: Jobs[JobName]["options"];
  services: Service[];
  port: MessagePort;
}

const { runJob } = await loadJobs();

parentPort?.on("message", async ({ name, input, options, services, port }: Request) => {
  const waiting = new Map<number, (outcome: Outcome) => void>();
  port.on("message", ({ id, outcome }: { id: number; outcome: Outcome }) => waiting.get(id)?.(outcome));
  const ask = (call: Omit<ServiceCall, "id">) =>
    new Promise<Outcome>((resolve) => {
      const id = waiting.size;
      waiting.set(id, resolve);
      port.postMessage({ id, ...call });
    }).then(unwrap);

  for (const { key, fields, methods } of services) {
    const calls = methods.map((method) => [method, (...args: unknown[]) => ask({ key, method, args })]);
    Object.assign(options, { [key]: { ...fields, ...Object.fromEntries(calls) } });
  }
  port.postMessage(await outcomeOf(() => runJob(name, input, options)));
});
