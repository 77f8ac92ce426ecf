/** The modules that `build-vocabulary.js` writes. */
declare module "#vocabulary/*" {
  const table: Uint8Array;
  export default table;
}
