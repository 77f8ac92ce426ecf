// For the other PyStreamMCP packages. Not for applications.

export { understandsOutput } from "./optimize/kinds/index.ts";
