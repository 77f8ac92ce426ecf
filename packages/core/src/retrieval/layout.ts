/** What ranking needs to know of a document without its text. */
export interface DocumentShape {
  /** Where each passage ends. It starts where the one before it ends. */
  ends: readonly number[];
  /** The positions of the passages that open a section. The first always does. */
  openings: readonly number[];
}

/** Texts of one size: passages, sections or documents. */
export interface Level {
  /** By passage: which of these texts it is part of. */
  of: Int32Array;
  lengths: Float32Array;
  averageLength: number;
}

/** A long text without headings is scored in stretches of this many passages, or its length would bury every match. */
const LONGEST_SECTION = 12;

/** Numbers the passages of a list of documents from 0, and says which section and document each belongs to. */
export class Layout {
  readonly size: number;
  /** By document, its first passage; and after the last, `size`. */
  readonly firsts: Int32Array;
  /** By passage: 1 if it opens a section. */
  readonly opens: Uint8Array;
  readonly passages: Level;
  readonly sections: Level;
  readonly documents: Level;

  constructor(shapes: readonly DocumentShape[]) {
    this.size = shapes.reduce((sum, { ends }) => sum + ends.length, 0);
    this.firsts = new Int32Array(shapes.length + 1).fill(this.size);
    this.opens = new Uint8Array(this.size);
    const lengths = new Float32Array(this.size);
    const [sectionOf, documentOf] = [new Int32Array(this.size), new Int32Array(this.size)];
    let [passage, section] = [0, -1];
    shapes.forEach(({ ends, openings }, document) => {
      this.firsts[document] = passage;
      for (let at = 0, next = 0; at < ends.length; at++, passage++) {
        if (openings[next] === at) [this.opens[passage], next] = [1, next + 1];
        if ((at - (openings[next - 1] ?? 0)) % LONGEST_SECTION === 0) section++;
        lengths[passage] = (ends[at] ?? 0) - (ends[at - 1] ?? 0);
        sectionOf[passage] = section;
        documentOf[passage] = document;
      }
    });
    this.passages = levelOf(Int32Array.from(lengths.keys()), this.size, lengths);
    this.sections = levelOf(sectionOf, section + 1, lengths);
    this.documents = levelOf(documentOf, shapes.length, lengths);
  }
}

function levelOf(of: Int32Array, count: number, ofPassages: Float32Array): Level {
  const lengths = new Float32Array(count);
  let total = 0;
  ofPassages.forEach((length, passage) => {
    const at = of[passage] ?? 0;
    lengths[at] = (lengths[at] ?? 0) + length;
    total += length;
  });
  return { of, lengths, averageLength: total / (count || 1) };
}
