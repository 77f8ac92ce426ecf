#!/usr/bin/env node
import module from "node:module";

// Clients start this program often, and much of a start is compiling. Node 20 has no such cache.
if ("enableCompileCache" in module && typeof module.enableCompileCache === "function") module.enableCompileCache();
const { main } = await import("./surfaces/cli/main.ts");

// Setting the code, rather than exiting, lets output that is still on its way through a pipe arrive.
process.exitCode = await main(process.argv.slice(2));
