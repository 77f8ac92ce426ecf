import { JobQueue } from "./job-queue.ts";
import type { Reply, Request } from "./protocol.ts";

// A reply can only fail when the host is gone, and then this process is about to end.
const queue = new JobQueue((reply: Reply) => process.send?.(reply, undefined, undefined, () => {}));

process.on("message", ({ id, job }: Request) => (job ? queue.add(id, job) : queue.cancel(id)));

// It ends with its host and no sooner: Ctrl-C reaches both, and the host may want to finish its requests.
process.on("disconnect", () => process.exit());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
