// Finds the tests and mismatches that hold every word of a query, in any letter case.

/** @type {Map<Entry, string>} */
const entryTexts = new Map();
/** @type {Map<Row, string>} */
const rowTexts = new Map();

/**
 * @param {(string | undefined)[]} texts
 * @returns {string} as the page shows them and a keyboard types them, each on a line
 */
function searchable(texts) {
  return printable(texts.filter(Boolean).join('\n'))
      .toLowerCase().replaceAll('→', '->').replace(/[^\S\n]+/g, ' ');
}

/**
 * @param {Result} result
 * @returns {(string | undefined)[]}
 */
function resultWords(result) {
  return [causeOf(result)?.title, result.cause, `${result.file ?? ''}:${result.line ?? ''}`, result.excerpt, result.rerun,
          ...(result.cases ?? []).map((cells) => cells.join(' '))];
}

/**
 * @param {Entry} entry
 * @param {Section} section
 * @returns {string} what is said of the test as a whole
 */
function entryText(entry, section) {
  const text = entryTexts.get(entry) ?? searchable([
    entry.name, section.title, entry.state, entry.note, entry.unrun, entry.known, entry.link,
    ...Object.entries(entry.facts ?? {}).map((fact) => fact.join(' ')), ...resultWords(entry),
    ...(entry.cells ?? []).flatMap((cell) => [cell.status, cell.note, ...resultWords(cell)]),
    ...(entry.stretches ?? []).flatMap(([first, status]) => [report.revisions[first].name, status]),
  ]);
  entryTexts.set(entry, text);
  return text;
}

/**
 * @param {Row} row
 * @returns {string}
 */
function rowText(row) {
  const text = rowTexts.get(row) ??
      searchable([whereOf(row), placeOf(row), ...row.map((position) => report.strings[position])]);
  rowTexts.set(row, text);
  return text;
}

/**
 * @param {Row[]} rows
 * @param {string[]} terms
 * @returns {Row[]} those with the terms in a row, as "unsigned char"; else those with them all
 */
function rowsHolding(rows, terms) {
  const holding = rows.filter((row) => terms.every((term) => rowText(row).includes(term)));
  if (terms.length < 2) return holding;
  const phrase = terms.join(' ');
  const exact = holding.filter((row) => rowText(row).includes(phrase));
  return exact.length > 0 ? exact : holding;
}

/**
 * @param {Entry} entry
 * @param {Section} section
 * @param {string[]} terms
 * @returns {Hit[]} one or none
 */
function searchEntry(entry, section, terms) {
  const name = entry.name.toLowerCase();
  const beyondName = terms.filter((term) => !name.includes(term));
  const all = entry.rows ?? entry.cells?.flatMap((cell) => cell.rows ?? []) ?? [];
  if (beyondName.length === 0) return [{entry, section, rows: all}];
  const rows = rowsHolding(all, beyondName);
  if (rows.length > 0) return [{entry, section, rows}];
  const text = entryText(entry, section);
  const beyondText = beyondName.filter((term) => !text.includes(term));
  const rest = rowsHolding(all, beyondText);
  return beyondText.length === 0 || rest.length > 0 ? [{entry, section, rows: rest}] : [];
}

/**
 * @param {string} query words, and phrases in double quotes
 * @returns {Hit[]}
 */
function search(query) {
  const terms = [...searchable([query]).matchAll(/"([^"]+)"|[^\s"]+/g)]
      .map(([word, phrase]) => phrase ?? word);
  return report.sections.flatMap(
      (section) => section.members.flatMap((at) => searchEntry(report.entries[at], section, terms)));
}
