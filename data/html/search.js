// Finds the tests and mismatches that hold every word of a query, in any letter case.

/**
 * @typedef {object} Term
 * @property {string} text
 * @property {(text: string) => boolean} isIn
 * @property {(row: Row) => boolean} isInRow
 */

/**
 * @param {string} text a word or a phrase
 * @returns {Term} it matches a text as the page shows it, and as a keyboard types it
 */
function termOf(text) {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  // A detail shows as "index 3" and is held as "index=3".
  const pattern = new RegExp(literal.replace(/->|→/g, '(?:->|→)').replace(/\s+/g, '[\\s=]+'), 'i');
  const isSpelledOut = text.includes('\\');
  const isLabel = /^(expected|actual)$/i.test(text);
  const isPlace = /:\d+$/.test(text);
  /** @type {(shown: string) => boolean} */
  const isIn = (shown) => pattern.test(isSpelledOut ? printable(shown) : shown);
  // Mismatches share most of their texts, so each distinct text is tried once.
  /** @type {boolean[]} */
  const inStrings = Array(report.strings.length);
  /** @type {(row: Row) => boolean} */
  const isInRow = (row) => row.some((at) => inStrings[at] ??= isIn(report.strings[at])) ||
                           (isLabel && hasValues(row)) || (isPlace && isIn(placeOf(row)));
  return {text, isIn, isInRow};
}

/**
 * @param {Result} result
 * @returns {string}
 */
function resultText(result) {
  const cause = causeOf(result);
  return [cause?.hasEvidence ? cause.title : '', result.cause, result.file && `${result.file}:${result.line}`,
          result.excerpt, result.rerun, result.cases?.flat().join(' ')].join('\n');
}

/**
 * @param {Entry} entry
 * @param {Section} section
 * @returns {string} what is said of the test as a whole
 */
function entryText(entry, section) {
  const failures = entry.cells?.map((cell, at) =>
      isFailing(cell) ? [drivers[at].name, cell.status, cell.note, resultText(cell)].join('\n') : '');
  const stretches = entry.stretches?.map(([first, status]) => `${report.revisions[first].name} ${status}`);
  const facts = Object.entries(entry.facts ?? {}).map((fact) => fact.join(' '));
  return [section.title, entry.state, entry.note, entry.unrun, entry.known, entry.link, resultText(entry),
          facts, failures, stretches].flat().join('\n');
}

/**
 * @param {string} query words, and phrases in double quotes
 * @returns {Hit[]}
 */
function search(query) {
  // The page joins texts with punctuation of its own, which comes along when they are copied.
  const terms = [...query.matchAll(/"([^"]+)"|[^\s"·]+/g)]
      .map(([word, phrase]) => termOf(phrase ?? word.replace(/(?<=.)[,:]$/, '')));
  /** @type {Map<string, Term>} */
  const phrases = new Map();

  /**
   * @param {Row[]} rows
   * @param {Term[]} wanted
   * @returns {Row[]} those with the terms in a row, as "unsigned char"; else those with them all
   */
  function rowsHolding(rows, wanted) {
    const holding = rows.filter((row) => wanted.every((term) => term.isInRow(row)));
    if (wanted.length < 2 || holding.length < 2) return holding;
    const text = wanted.map((term) => term.text).join(' ');
    const phrase = phrases.get(text) ?? termOf(text);
    phrases.set(text, phrase);
    const exact = holding.filter(phrase.isInRow);
    return exact.length > 0 ? exact : holding;
  }

  /** @type {(entry: Entry, section: Section) => Hit[]} one or none */
  const hitsIn = (entry, section) => {
    const all = entry.rows ?? entry.cells?.flatMap((cell) => cell.rows ?? []) ?? [];
    const beyondName = terms.filter((term) => !term.isIn(entry.name));
    if (beyondName.length === 0) return [{entry, section, rows: all}];
    const rows = rowsHolding(all, beyondName);
    if (rows.length > 0) return [{entry, section, rows}];
    const text = entryText(entry, section);
    const beyondText = beyondName.filter((term) => !term.isIn(text));
    const rest = rowsHolding(all, beyondText);
    return beyondText.length === 0 || rest.length > 0 ? [{entry, section, rows: rest}] : [];
  };
  return report.sections.flatMap(
      (section) => section.members.flatMap((at) => hitsIn(report.entries[at], section)));
}
