// Finds the tests and mismatches that show every word of a query, in any letter case.

/**
 * @param {string} text
 * @returns {string} the same for a text as the page shows it, and as a keyboard types it
 */
function searchable(text) {
  return printable(text).toLowerCase().replaceAll('→', '->').replace(/[\s␣]+/g, ' ');
}

/**
 * @template {object} T
 * @param {(item: T) => string} wordsOf
 * @returns {(item: T) => string} it works each text out once
 */
function searchableOnce(wordsOf) {
  /** @type {Map<T, string>} */
  const texts = new Map();
  return (item) => {
    const text = texts.get(item) ?? searchable(wordsOf(item));
    texts.set(item, text);
    return text;
  };
}

/** What a mismatch shows, the most prominent first. */
const TEXTS_OF_ROW = [wordsOfLine, wordsOfBody, placeOf].map(searchableOnce);

const textOfEntry = searchableOnce(/** @param {Entry} entry */ (entry) => {
  const wordsOf = entry.cells ? wordsOfMatrixRow : entry.stretches ? wordsOfTimeline : wordsOfTest;
  return [entry.name, entry.note, ...wordsOf(entry)].join(' ');
});

/**
 * The page joins texts with punctuation of its own, which comes along when they are copied.
 * @param {string} query words, and phrases in double quotes
 * @returns {string[]}
 */
function termsOf(query) {
  return [...searchable(query).matchAll(/"([^"]+)"|[^\s"·]+/g)]
      .map(([word, phrase]) => phrase?.trim() ?? word.replace(/[,:]$/, '')).filter(Boolean);
}

/**
 * A term counts where it is most prominent. If some mismatches have `volatile` among their values, it
 * means those, though the others are in volatile.log too.
 * @param {Row[]} rows
 * @param {string} term
 * @returns {Row[]}
 */
function narrowTo(rows, term) {
  for (const textOf of TEXTS_OF_ROW) {
    const holding = rows.filter((row) => textOf(row).includes(term));
    if (holding.length > 0) return holding;
  }
  return rows;
}

/**
 * @param {Hit} hit with all its rows
 * @param {string[]} terms
 * @returns {Hit[]} one or none
 */
function searchHit(hit, terms) {
  const {entry, section} = hit;
  // The whole name of a test or suite asks for all of it, whatever its mismatches say.
  const name = `/${searchable(entry.name)}/`;
  const wanted = terms.filter((term) => !name.includes(`/${term}/`));
  const title = searchable(section.title);
  const beyondEntry = wanted.filter((term) => !title.includes(term) && !textOfEntry(entry).includes(term));
  const rows = hit.rows.filter(
      (row) => beyondEntry.every((term) => TEXTS_OF_ROW.some((textOf) => textOf(row).includes(term))));
  return rows.length > 0 || beyondEntry.length === 0 ? [{...hit, rows: wanted.reduce(narrowTo, rows)}] : [];
}

/**
 * @param {string} query
 * @returns {Hit[]}
 */
function search(query) {
  const terms = termsOf(query);
  return terms.length > 0 ? ALL_HITS.flatMap((hit) => searchHit(hit, terms)) : ALL_HITS;
}
