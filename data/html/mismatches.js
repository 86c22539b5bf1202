// A test's mismatches, folded into their patterns.

const RECORD_CHANGES = ['new', 'gone', 'changed', ''];
const FIRST_PATTERNS = 12;
const FIRST_MISMATCHES = 10;

/** @typedef {{change: string, title: number, rows: Row[]}} Pattern */

/**
 * @param {string} label
 * @param {string} value
 * @param {string} other
 * @returns {HTMLElement}
 */
function valueCell(label, value, other) {
  const content = value ? element('code', markDifference(value, other)) : element('em', 'empty');
  return element(`span.value.${label}`, element('span.label', `${label} `), content);
}

/**
 * @param {Row} row
 * @param {string[]} strings
 * @returns {HTMLElement}
 */
function drawMismatch(row, strings) {
  const [, hasValues, line, ...positions] = row;
  const [, caseName, subject, field, expected, actual, oldActual, details, text, file] =
      positions.map((position) => strings[position]);
  const place = file && line ? `${file}:${line}` : file;
  const where = [caseName, subject !== caseName && subject].filter(Boolean).join(' · ');
  const summary = hasValues
      ? [element('span.where', where || field || '–'), valueCell('expected', expected, actual),
         element('span', valueCell('actual', actual, expected),
                 oldActual !== actual && valueCell('was', oldActual, actual))]
      : [where && element('span.where', where), element('code.message', text || field)];
  const body = () => {
    /** @type {[string, string][]} */
    const pairs = [...details.matchAll(/^(\w+)=(.*)$/gm)].map(([, key, value]) => [key, value]);
    return [text && element('pre', text),
            element('dl', definitions([['field', hasValues ? field : ''], ...pairs, ['log', place]]))];
  };
  const shortPlace = element('span.place', place.slice(place.lastIndexOf('/') + 1));
  return fold(hasValues || where ? 'mismatch' : 'mismatch.bare', [...summary, shortPlace], body);
}

/**
 * @param {TestEntry} entry
 * @param {Row[]} rows
 * @returns {Pattern[]} what is still wrong before what is gone, then the most telling first
 */
function patternsOf(entry, rows) {
  /** @type {Map<number, Pattern>} */
  const patterns = new Map();
  for (const row of rows) {
    const [change, , , title] = row;
    const key = title * RECORD_CHANGES.length + change;
    const pattern = patterns.get(key) ?? {change: RECORD_CHANGES[change], title, rows: []};
    pattern.rows.push(row);
    patterns.set(key, pattern);
  }
  const ranks = new Map(entry.patterns.map((title, rank) => [title, rank]));
  /** @type {(pattern: Pattern) => number} */
  const rankOf = (pattern) => ranks.get(pattern.title) ?? ranks.size;
  return [...patterns.values()].sort((a, b) =>
      Number(a.change === 'gone') - Number(b.change === 'gone') || rankOf(a) - rankOf(b) ||
      b.rows.length - a.rows.length);
}

/**
 * @param {Pattern} pattern
 * @param {string[]} strings
 * @param {{open: boolean, tagged: boolean}} options
 * @returns {HTMLElement}
 */
function drawPattern({change, title, rows}, strings, {open, tagged}) {
  const [, hasExample, , , , , , expected, actual] = rows[0];
  const example = hasExample > 0 && element('span.example', rows.length > 1 && 'e.g. ',
      valueCell('expected', strings[expected], strings[actual]), ', ',
      valueCell('actual', strings[actual], strings[expected]));
  const summary = [element('span.count', String(rows.length)),
                   element('span.title', strings[title]),
                   tagged && element(`span.tag.${change}`, change), example];
  const headings = ['Where', 'Expected', 'Actual', 'Log'].map((text) => element('span', text));
  return fold('pattern', summary, () => [
    rows.some(([, hasValues]) => hasValues) &&
        withAttributes(element('div.columns', headings), {'aria-hidden': 'true'}),
    paged(rows, (row) => drawMismatch(row, strings), FIRST_MISMATCHES),
  ], open);
}

/**
 * @param {TestEntry} entry
 * @param {Row[]} rows
 * @param {string[]} strings
 * @returns {HTMLElement}
 */
function drawPatterns(entry, rows, strings) {
  const patterns = patternsOf(entry, rows);
  // Where all are new, the test's own change says so.
  const tagged = patterns.some(({change}) => change === 'gone' || change === 'changed');
  const options = {open: patterns.length === 1, tagged};
  return paged(patterns, (pattern) => drawPattern(pattern, strings, options), FIRST_PATTERNS);
}
