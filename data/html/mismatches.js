// A test's mismatches, folded into their patterns.

const FIRST_PATTERNS = 8;
const FIRST_MISMATCHES = 5;
/** The columns that have a place of their own. Any other is listed when a mismatch opens. */
const PLACED_COLUMNS = ['change', 'pattern', 'kind', 'case', 'subject', 'expected', 'actual',
                        'old_actual', 'details', 'file', 'line', 'text'];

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
 * @returns {Child} what the old run gave, which may be its answer to another question
 */
function drawOldValue(row) {
  const [oldExpected, oldActual] = [cellOf(row, 'old_expected'), cellOf(row, 'old_actual')];
  if (cellOf(row, 'change') !== 'changed' || oldActual === cellOf(row, 'actual')) return false;
  if (oldExpected === cellOf(row, 'expected')) return valueCell('was', oldActual, cellOf(row, 'actual'));
  const was = valueCell('was', oldActual, oldExpected);
  was.append(element('span.label', `, where ${oldExpected} was expected`));
  return was;
}

/**
 * @param {Row} row
 * @returns {HTMLElement[]} the expected value, and the actual one with what it was before
 */
function drawValues(row) {
  const [expected, actual] = [cellOf(row, 'expected'), cellOf(row, 'actual')];
  return [valueCell('expected', expected, actual),
          element('span', valueCell('actual', actual, expected), drawOldValue(row))];
}

/**
 * @param {Row} row
 * @returns {HTMLElement} a mismatch on one line
 */
function drawExample(row) {
  if (!hasValues(row)) return element('span.example', element('code', messageOf(row)));
  const [expected, actual] = [cellOf(row, 'expected'), cellOf(row, 'actual')];
  return element('span.example', valueCell('expected', expected, actual), ', ',
                 valueCell('actual', actual, expected));
}

/**
 * @param {Row} row
 * @returns {string}
 */
function messageOf(row) {
  return cellOf(row, 'text') || cellOf(row, 'field');
}

/**
 * @param {Row} row
 * @returns {Child[]}
 */
function mismatchBody(row) {
  const facts = new Map(report.columns.filter((name) => !PLACED_COLUMNS.includes(name))
      .map((name) => [name, cellOf(row, name)]));
  if (!hasValues(row)) facts.delete('field');
  for (const [, key, value] of cellOf(row, 'details').matchAll(/^(\w+)=(.*)$/gm)) facts.set(key, value);
  const text = cellOf(row, 'text');
  return [text && element('pre', text), definitions([...facts, ['log', placeOf(row)]])];
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function drawMismatch(row) {
  const where = whereOf(row);
  const place = placeOf(row);
  const summary = hasValues(row)
      ? [element('span.where', where || cellOf(row, 'field') || '–'), ...drawValues(row)]
      : [where && element('span.where', where), element('code.message', messageOf(row))];
  return fold(hasValues(row) || where ? 'mismatch' : 'mismatch.bare',
              [...summary, element('span.place', place.slice(place.lastIndexOf('/') + 1))],
              () => mismatchBody(row));
}

/**
 * @param {Row[]} rows of one pattern and one change
 * @param {{open: boolean, tagged: boolean}} options
 * @returns {HTMLElement}
 */
function drawPattern(rows, {open, tagged}) {
  const change = cellOf(rows[0], 'change');
  const tone = change === 'gone' ? 'good' : 'notice';
  const summary = [element('span.count', String(rows.length)),
                   element('span.title', cellOf(rows[0], 'pattern')),
                   tagged && change && element(`span.tag.${change === 'new' ? 'bad' : tone}`, change),
                   hasValues(rows[0]) && drawExample(rows[0])];
  const headings = ['Where', 'Expected', 'Actual', 'Log'].map((text) => element('span', text));
  return fold('pattern', summary, () => [
    rows.some(hasValues) && withAttributes(element('div.columns', headings), {'aria-hidden': 'true'}),
    paged(rows, drawMismatch, FIRST_MISMATCHES),
  ], open);
}

/**
 * The example's pattern comes first and is open. Then come the most telling, and last what is gone.
 * @param {Result} result
 * @param {Row[]} rows
 * @returns {HTMLElement}
 */
function drawPatterns(result, rows) {
  /** @type {(row: Row) => string} */
  const keyOf = (row) => `${cellOf(row, 'change')} ${cellOf(row, 'pattern')}`;
  const leading = keyOf(exampleOf(result, rows) ?? rows[0]);
  const ranks = new Map(result.patterns?.map((title, rank) => [report.strings[title], rank]));
  /** @type {(row: Row) => number} */
  const rankOf = (row) => {
    if (keyOf(row) === leading) return -1;
    const rank = ranks.get(cellOf(row, 'pattern')) ?? ranks.size;
    return cellOf(row, 'change') === 'gone' ? ranks.size + 1 + rank : rank;
  };
  const patterns = [...groupBy(rows, keyOf).values()]
      .sort((a, b) => rankOf(a[0]) - rankOf(b[0]) || b.length - a.length);
  // Where all are new, the test's own change says so.
  const tagged = patterns.some(([row]) => ['gone', 'changed'].includes(cellOf(row, 'change')));
  return paged(patterns, (pattern) => drawPattern(pattern, {open: pattern === patterns[0], tagged}),
               FIRST_PATTERNS);
}
