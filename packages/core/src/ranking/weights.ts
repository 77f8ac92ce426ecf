// What each feature of a match by words is worth. The scorers measure the features, and hold no such numbers.

/** Tools and sources: a fixed list of items with fields. */
export const ITEM_WEIGHTS = {
  lengthStrength: 0.75,
  /** The share of a score for which each field saturates on its own, so that a word in two fields beats one repeated. */
  fieldsApart: 0.2,
  /** Saying a whole name earns about one more occurrence of its words. */
  name: 1,
  /** What two words add by standing together in an item as they do in the query. */
  phrase: 0.3,
  /** The share of a score that comes from the one sentence of the query that suits the item best. */
  sentence: 0.7,
  /** With an embedder: what a cosine 1 above the usual one is worth, in words that only one item has. */
  meaning: 18,
  /** The share of an item's vector that comes from its name alone. */
  nameMeaning: 0.25,
  /** A match worth this many such words is a good one. */
  convincing: 3,
  /** Among lists of names, such as columns, this many halve the worth of meaning. */
  convincingAmongLists: 0.4,
  /** With a reranker alone: its share when no word matches. A convincing match halves it. */
  reranker: 0.5,
};

/** Sentences, lines and records within the texts that are being cut. */
export const UNIT_WEIGHTS = {
  lengthStrength: 0.3,
  /** A term counts this much for standing in the unit itself; the rest it earns by standing in or near it. */
  own: 0.45,
  /** The share of a score that comes from the scores around it. */
  smoothing: 0.6,
  /** The share of a term's worth that it has in a text's label, such as its path. */
  label: 0.5,
};

/**
 * Passages of a collection. Each feature is a share of the question, so scores compare between questions and between
 * collections. They are on the scale of log-odds: a passage that leads by 1 is about 2.7 times as likely to answer.
 */
export const PASSAGE_WEIGHTS = {
  passage: { weight: 5.3, lengthStrength: 0.5 },
  section: { weight: 2.6, lengthStrength: 0.6 },
  document: { weight: 2.4, lengthStrength: 0.75 },
  /** In occurrences in the passage itself. */
  headingCount: 1.5,
  titleCount: 1,
  title: 2.5,
  /** For having all of the question's words, however often. It falls steeply with what is missing. */
  together: 3,
  togetherPower: 6,
  /** A word that begins as one of the question's does. */
  prefix: 2.8,
  /** A section's opening says what it is about. */
  opening: 1.3,
  /** For each factor of e in length: a longer passage says more. */
  length: 0.6,
  /** What a passage of a manual loses by being all example, where names recur without being explained. */
  example: 1.6,
  /** Below 1, since in everyday questions the rarest word is often not the point. */
  rarityPower: 0.8,
  /** For holding all of a rare identifier. */
  identifier: 4,
  /** The words of the turns before a follow-up, against its own. */
  earlier: 0.6,
  /** A word of like meaning, against the word itself. */
  synonym: 0.5,
  /** What a word gains by standing in the collection's headings: it names a subject, where "want" or "keep" do not. */
  topical: 0.3,
  /** A subject's words also recur within a document. This is the power of that rate. */
  burst: 0.3,
};
