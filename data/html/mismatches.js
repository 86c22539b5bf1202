// A test's mismatches, folded into their patterns. Each way of drawing one has its words beside it,
// which is what the search reads.

const FIRST_PATTERNS = 8;
const FIRST_MISMATCHES = 5;
const EMPTY_VALUE = 'empty';

/**
 * @param {string} label
 * @param {Piece[]} pieces
 * @returns {HTMLElement}
 */
function valueCell(label, pieces) {
  const content = pieces.length > 0 ? element('code', drawPieces(pieces)) : element('em', EMPTY_VALUE);
  return element(`span.value.${label}`, element('span.label', `${label} `), content);
}

/**
 * @param {Row} row
 * @returns {HTMLElement[]} the expected value and the actual one
 */
function valueCells(row) {
  const [expected, actual] = difference(cellOf(row, 'expected'), cellOf(row, 'actual'));
  return [valueCell('expected', expected), valueCell('actual', actual)];
}

/**
 * @param {Row} row
 * @returns {boolean}
 */
function hasOldValue(row) {
  return cellOf(row, 'change') === 'changed' && cellOf(row, 'old_actual') !== cellOf(row, 'actual');
}

/**
 * @param {Row} row
 * @returns {string} empty unless the old run's value was its answer to another question
 */
function oldQuestionOf(row) {
  const expected = cellOf(row, 'old_expected');
  return expected === cellOf(row, 'expected') ? '' : `, where ${expected} was expected`;
}

/**
 * @param {Row} row
 * @returns {HTMLElement[]} the expected value, and the actual one with what it was before
 */
function drawValues(row) {
  const [expected, actual] = valueCells(row);
  if (!hasOldValue(row)) return [expected, element('span', actual)];
  const question = oldQuestionOf(row);
  const [pieces] = difference(cellOf(row, 'old_actual'), cellOf(row, question ? 'old_expected' : 'actual'));
  const was = valueCell('was', pieces);
  was.append(element('span.label', question));
  return [expected, element('span', actual, was)];
}

/**
 * @param {Row} row
 * @returns {HTMLElement} a mismatch on one line
 */
function drawExample(row) {
  if (!hasValues(row)) return element('span.example', element('code', cellOf(row, 'message')));
  const [expected, actual] = valueCells(row);
  return element('span.example', expected, ', ', actual);
}

/**
 * @param {Row} row
 * @returns {string} what a mismatch shows while it is closed, under its pattern's title
 */
function wordsOfLine(row) {
  const title = `${cellOf(row, 'pattern')} ${cellOf(row, 'change')} ${whereOf(row)}`;
  if (!hasValues(row)) return `${title} ${cellOf(row, 'message')}`;
  /** @type {(column: string) => string} */
  const value = (column) => spelledOut(cellOf(row, column)) || EMPTY_VALUE;
  const was = hasOldValue(row) ? `was ${value('old_actual')}${oldQuestionOf(row)}` : '';
  return `${title} expected ${value('expected')} actual ${value('actual')} ${was}`;
}

/**
 * @param {Row} row
 * @returns {[string, string][]}
 */
function factsOf(row) {
  const cause = causesById.get(cellOf(row, 'cause'));
  /** @type {[string, string][]} */
  const details = [...cellOf(row, 'details').matchAll(/^(\w+)=(.*)$/gm)].map(([, key, value]) => [key, value]);
  return [...details, ['old input', cellOf(row, 'old_input')], ['cause', cause ? `${cause.title} ${cause.id}` : '']];
}

/**
 * @param {Row} row
 * @returns {string} what it adds once it is open, apart from its place
 */
function wordsOfBody(row) {
  return [cellOf(row, 'text'), ...factsOf(row).filter(([, value]) => value).flat()].join(' ');
}

/**
 * @param {Row} row
 * @returns {HTMLElement} a long file name gives way, and the line's number does not
 */
function drawPlace(row) {
  const [file, line] = [cellOf(row, 'file'), cellOf(row, 'line')];
  return element('span.place', element('span.file', file.slice(file.lastIndexOf('/') + 1)),
                 line && element('span.number', file && ':', line));
}

/**
 * @param {Row} row
 * @param {string} key
 * @returns {HTMLElement}
 */
function drawMismatch(row, key) {
  const where = whereOf(row);
  const text = cellOf(row, 'text');
  const summary = hasValues(row) ? [element('span.where', where), ...drawValues(row)]
      : [where && element('span.where', where), element('code.message', cellOf(row, 'message'))];
  return fold({kind: 'mismatch', key}, hasValues(row) || where ? 'mismatch' : 'mismatch.bare',
              [...summary, drawPlace(row)],
              () => [text && element('pre', text), definitions([...factsOf(row), ['log', placeOf(row)]])]);
}

/**
 * @param {Row[]} rows of one pattern and one change
 * @param {Place} place
 * @param {boolean} tagged
 * @returns {HTMLElement}
 */
function drawPattern(rows, place, tagged) {
  const change = cellOf(rows[0], 'change');
  const tone = change === 'gone' ? 'good' : 'notice';
  const summary = [element('span.count', String(rows.length)),
                   element('span.title', cellOf(rows[0], 'pattern')),
                   tagged && change && element(`span.tag.${change === 'new' ? 'bad' : tone}`, change),
                   hasValues(rows[0]) && drawExample(rows[0])];
  const headings = ['Where', 'Expected', 'Actual', 'Log'].map((text) => element('span', text));
  return fold(place, 'pattern', summary, () => [
    rows.some(hasValues) && withAttributes(element('div.columns', headings), {'aria-hidden': 'true'}),
    paged(idOf(place), rows, (row, at) => drawMismatch(row, `${place.key}:${at + 1}`), FIRST_MISMATCHES),
  ]);
}

/**
 * @param {Row} row
 * @returns {string} the same for the mismatches that are folded together
 */
function patternOf(row) {
  return `${cellOf(row, 'change')} ${cellOf(row, 'pattern')}`;
}

/**
 * The example's pattern comes first and is open. Then come the most telling, and last what is gone.
 * @param {Result} result
 * @param {Row[]} rows
 * @param {string} key of the row that holds them
 * @returns {HTMLElement}
 */
function drawPatterns(result, rows, key) {
  const leading = patternOf(exampleOf(result, rows) ?? rows[0]);
  const ranks = new Map(result.patterns?.map((title, rank) => [report.strings[title], rank]));
  /** @type {(row: Row) => number} */
  const rankOf = (row) => {
    if (patternOf(row) === leading) return -1;
    const rank = ranks.get(cellOf(row, 'pattern')) ?? ranks.size;
    return cellOf(row, 'change') === 'gone' ? ranks.size + 1 + rank : rank;
  };
  const patterns = [...groupBy(rows, patternOf).values()]
      .sort((a, b) => rankOf(a[0]) - rankOf(b[0]) || b.length - a.length);
  // Where all are new, the test's own change says so.
  const tagged = patterns.some(([row]) => ['gone', 'changed'].includes(cellOf(row, 'change')));
  return paged(`patterns:${key}`, patterns, (own, at) => drawPattern(
      own, {kind: 'pattern', key: `${key}:${at + 1}`, startsOpen: at === 0}, tagged), FIRST_PATTERNS);
}
