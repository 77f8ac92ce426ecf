// Far faster than `atob`, where the runtime has it.
declare const Buffer: { from(text: string, encoding: "base64"): Uint8Array } | undefined;

/** For the modules that `build-vocabulary.js` writes. */
export function fromBase64(text: string): Uint8Array {
  if (typeof Buffer !== "undefined") return Buffer.from(text, "base64");
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
