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

/** Numbers the passages of a list of documents from 0, and says which section and document each belongs to. */
export class Layout {
  readonly size: number;
  /** By document, its first passage; and after the last, `size`. */
  readonly firsts: Int32Array;
  readonly passages: Level;
  readonly sections: Level;
  readonly documents: Level;

  constructor(shapes: readonly DocumentShape[]) {
    this.size = shapes.reduce((sum, { ends }) => sum + ends.length, 0);
    this.firsts = new Int32Array(shapes.length + 1).fill(this.size);
    const total = shapes.reduce((sum, { ends }) => sum + (ends.at(-1) ?? 0), 0);
    const level = (count: number): Level => ({
      of: new Int32Array(this.size),
      lengths: new Float32Array(count),
      averageLength: total / (count || 1),
    });
    this.passages = level(this.size);
    this.sections = level(shapes.reduce((sum, { openings }) => sum + openings.length, 0));
    this.documents = level(shapes.length);

    let [passage, section] = [0, -1];
    const place = ({ of, lengths }: Level, at: number, length: number) => {
      of[passage] = at;
      lengths[at] = (lengths[at] ?? 0) + length;
    };
    shapes.forEach(({ ends, openings }, document) => {
      this.firsts[document] = passage;
      for (let at = 0, next = 0; at < ends.length; at++, passage++) {
        if (openings[next] === at) [section, next] = [section + 1, next + 1];
        const length = (ends[at] ?? 0) - (ends[at - 1] ?? 0);
        place(this.passages, passage, length);
        place(this.sections, section, length);
        place(this.documents, document, length);
      }
    });
  }
}
