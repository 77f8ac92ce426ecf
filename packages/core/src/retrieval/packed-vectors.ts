/**
 * The vectors of one document's passages, a byte for each number and then a float that scales them. They take a
 * quarter of the room of floats, and a cosine moves by about 0.001. A scale of 0 marks a passage that was not read.
 */
export type PackedVectors = Uint8Array;

const SCALE_BYTES = 4;

export function packedSize(dimensions: number): number {
  return dimensions + SCALE_BYTES;
}

export function packVector(vector: Float32Array): PackedVectors {
  const packed = new Uint8Array(packedSize(vector.length));
  const scale = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127;
  const bytes = new Int8Array(packed.buffer);
  for (let at = 0; at < vector.length; at++) bytes[at] = Math.round((vector[at] ?? 0) / (scale || 1));
  // A vector of zeros was read too.
  new DataView(packed.buffer).setFloat32(vector.length, scale || 1, true);
  return packed;
}

/** Writes the cosine of `question` with each vector to `cosines`, from `first` on. Unread passages are passed over. */
export function writeCosines(
  question: Float32Array,
  packed: PackedVectors,
  cosines: Float32Array,
  first: number,
): void {
  const { length } = question;
  const size = packedSize(length);
  const bytes = new Int8Array(packed.buffer, packed.byteOffset, packed.length);
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  for (let start = 0, row = first; start + size <= bytes.length; start += size, row++) {
    const scale = view.getFloat32(start + length, true);
    if (scale > 0) cosines[row] = scale * dot(question, bytes, start);
  }
}

/** Most of a search of a large index. Four sums, since each addition has to wait for the last one of its own. */
function dot(question: Float32Array, bytes: Int8Array, start: number): number {
  const { length } = question;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let at = 0;
  for (; at + 3 < length; at += 4) {
    a += (question[at] ?? 0) * (bytes[start + at] ?? 0);
    b += (question[at + 1] ?? 0) * (bytes[start + at + 1] ?? 0);
    c += (question[at + 2] ?? 0) * (bytes[start + at + 2] ?? 0);
    d += (question[at + 3] ?? 0) * (bytes[start + at + 3] ?? 0);
  }
  for (; at < length; at++) a += (question[at] ?? 0) * (bytes[start + at] ?? 0);
  return a + b + c + d;
}
