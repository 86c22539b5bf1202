// Finds the tests and mismatches that hold every word of a query, in any letter case.

const FIRST_STRING_COLUMN = 3;

/**
 * @param {Entry} entry
 * @returns {string}
 */
function searchableText(entry) {
  const more = 'state' in entry ? [entry.state, entry.excuse, entry.cases.map(([name]) => name)] : [];
  return [`${entry.suite}/${entry.test}`, entry.note, ...more].flat().join('\n').toLowerCase();
}

/**
 * @param {Row} row
 * @param {boolean[]} inStrings
 * @returns {boolean}
 */
function rowHolds(row, inStrings) {
  return row.some((position, column) => column >= FIRST_STRING_COLUMN && inStrings[position]);
}

/**
 * @param {Data} data
 * @param {string} query
 * @returns {(entry: Entry) => Hit[]} gives one hit or none
 */
function searchFor(data, query) {
  // Mismatches share most of their texts, so each word is looked for once per distinct text.
  const words = (query.toLowerCase().match(/\S+/g) ?? []).map((text) => ({
    text,
    inStrings: data.strings.map((string) => string.toLowerCase().includes(text)),
  }));
  return (entry) => {
    const name = `${entry.suite}/${entry.test}`.toLowerCase();
    const beyondName = words.filter((word) => !name.includes(word.text));
    const all = 'first' in entry ? data.rows.slice(entry.first, entry.end) : [];
    /** @type {(wanted: typeof words) => Row[]} */
    const holding = (wanted) =>
        all.filter((row) => wanted.every((word) => rowHolds(row, word.inStrings)));
    const rows = holding(beyondName);
    if (rows.length > 0) return [{entry, rows}];
    // A word may also be in what is said of the test as a whole, such as its excuse.
    const text = searchableText(entry);
    const beyondText = beyondName.filter((word) => !text.includes(word.text));
    const rest = holding(beyondText);
    return beyondText.length === 0 || rest.length > 0 ? [{entry, rows: rest}] : [];
  };
}
