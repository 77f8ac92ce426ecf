// This release ships no declarations. It is CommonJS, and exports all of onnxruntime-common.
declare module "onnxruntime-node" {
  const runtime: typeof import("onnxruntime-common");
  export default runtime;
}
