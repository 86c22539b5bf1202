// Drivers side by side: a row of cells for each test, which opens to each driver's wrong values.

/** More names than this stand on end, so that their columns can be narrow. */
const MOST_LEVEL_NAMES = 6;
const OTHER_INPUT = 'different input';
const GLYPHS = {pass: '✓', fail: '✕', crash: '!', skip: '–', absent: ''};

/**
 * @param {string} name
 * @returns {string} a column's name, without the folders that no other column needs to differ from it
 */
function shortName(name) {
  const parts = name.split('/');
  const tails = parts.map((_, at) => parts.slice(-1 - at).join('/'));
  /** @type {(tail: string) => boolean} */
  const isShared = (tail) =>
      drivers.some((side) => side.name !== name && `/${side.name}`.endsWith(`/${tail}`));
  return tails.find((tail) => tail && !isShared(tail)) ?? name;
}

/**
 * @param {number} at
 * @returns {Child[]}
 */
function driverName(at) {
  const {title, name} = drivers[at];
  return [element('b.letter', title), element('span', element('bdi', shortName(name)))];
}

/** @returns {HTMLElement} */
function drawDriverAxis() {
  const names = drivers.map(({name}, at) => withAttributes(element('span', driverName(at)), {title: name}));
  const classes = names.length > MOST_LEVEL_NAMES ? 'cells.upright' : 'cells';
  return withAttributes(element('div.drivers', element(`div.${classes}`, names)), {'aria-hidden': 'true'});
}

/**
 * @param {MatrixCell[]} cells
 * @param {number} at
 * @returns {string} where the row has several causes, a failure shows the number of its own
 */
function glyphOf(cells, at) {
  const {status, causeNumber} = cells[at];
  if (!isFailing(cells[at]) || !cells.some((cell) => cell.causeNumber)) return GLYPHS[status];
  return String(causeNumber ?? '?');
}

/**
 * @param {MatrixCell[]} cells
 * @param {number} at
 * @returns {HTMLElement}
 */
function drawCell(cells, at) {
  const {status, note} = cells[at];
  const words = [`${drivers[at].name}: ${status}`, note].filter(Boolean).join(', ');
  return withAttributes(element(`span.mark.${status}`, glyphOf(cells, at)),
                        {title: words, role: 'img', 'aria-label': words});
}

/**
 * Wrong values compare only where they answer the same question.
 * @param {Row[][]} columns the rows of each
 * @returns {(Row | undefined)[]} each one's answer to the question that most of them got wrong
 */
function comparableRows(columns) {
  /** @type {(row: Row) => string} */
  const questionOf = (row) => [whereOf(row), cellOf(row, 'field'), cellOf(row, 'expected')].join('\n');
  const answers = columns.map((rows) => groupBy(rows.filter(hasValues), questionOf));
  const asked = groupBy(answers.flatMap((own) => [...own.keys()]), (question) => question);
  const [widest = []] = [...asked.values()].sort((a, b) => b.length - a.length);
  return answers.map((own) => widest.length > 1 ? own.get(widest[0])?.[0] : undefined);
}

/**
 * @param {MatrixCell} cell
 * @returns {string}
 */
function countOf({rows}) {
  return rows ? counted(rows.length, 'mismatch', 'mismatches') : '';
}

/**
 * @param {Hit} hit
 * @param {number} at
 * @param {{rows: Row[], example?: Row, isApart: boolean}} shown `rows` are those that the search leaves
 * @returns {HTMLElement}
 */
function drawFailure({entry: {cells = []}, key}, at, {rows, example, isApart}) {
  const cell = cells[at];
  const summary = [
    element('span.driver', drawCell(cells, at), element('span', element('span.driver', driverName(at)),
                                                        element('span.note', countOf(cell)))),
    element('span', cell.note || (!example && cell.status), example &&
        element('span.note', whereOf(example), isApart && [' ', element('span.tag.notice', OTHER_INPUT)])),
  ];
  if (example) summary.push(...hasValues(example) ? drawValues(example) : [element('code.message', cellOf(example, 'message'))]);
  const place = {kind: 'driver', key: `${key}:${drivers[at].name}`};
  const node = fold(place, 'failure', summary, () => [drawSearchShare(cell, rows), ...drawEvidence(cell, rows, place.key)]);
  node.dataset.command = cell.rerun ?? '';
  return node;
}

/**
 * @param {Hit} hit
 * @returns {Child[]}
 */
function drawFailures(hit) {
  const cells = hit.entry.cells ?? [];
  const found = new Set(hit.rows);
  const columns = cells.map(({rows = []}) => rows.filter((row) => found.has(row)));
  const comparable = comparableRows(columns);
  const examples = cells.map((cell, at) => comparable[at] ?? exampleOf(cell, columns[at]));
  const withValues = examples.map((row) => row !== undefined && hasValues(row));
  const standBeside = withValues.filter(Boolean).length > 1;
  return cells.map((cell, at) => isFailing(cell) && drawFailure(
      hit, at, {rows: columns[at], example: examples[at], isApart: standBeside && withValues[at] && !comparable[at]}));
}

/**
 * @param {Hit} hit
 * @param {boolean} startsOpen
 * @returns {HTMLElement}
 */
function drawMatrixRow(hit, startsOpen) {
  const {entry, key} = hit;
  const cells = entry.cells ?? [];
  const summary = [element('span', entryName(entry), element('span.note', entry.note)),
                   element('span.cells', cells.map((_, at) => drawCell(cells, at)))];
  const node = fold({kind: 'test', key, startsOpen}, 'across', summary, () => {
    const headings = ['Driver', 'Cause', 'Expected', 'Actual'].map((text) => element('span', text));
    const others = groupBy([...cells.keys()].filter((at) => !isFailing(cells[at])), (at) => cells[at].status);
    return [
      element('div.table', withAttributes(element('div.columns', headings), {'aria-hidden': 'true'}), drawFailures(hit)),
      definitions([...others].map(([status, own]) => [status, own.map((at) => shortName(drivers[at].name)).join(', ')])),
    ];
  });
  const [command, other] = new Set(cells.filter(isFailing).map(({rerun}) => rerun ?? ''));
  if (other === undefined) node.dataset.command = command;
  return node;
}

/**
 * @param {Entry} entry
 * @returns {(string | undefined)[]}
 */
function wordsOfMatrixRow({cells = []}) {
  return cells.flatMap((cell, at) => !isFailing(cell) ? glyphOf(cells, at) : [
    glyphOf(cells, at), drivers[at].title, drivers[at].name, cell.status, cell.note, ...cell.causes ?? [], countOf(cell),
    ...wordsOfResult(cell)]);
}

/** @returns {HTMLElement} */
function drawDrivers() {
  const rows = drivers.map(({title, name, summary}) => [`${title}: ${name}`, summary]);
  return fold({kind: 'card', key: 'columns'}, 'card.tabled',
              [element('h2', 'Columns'), element('span.total', String(rows.length))],
              () => [pagedTable('card:columns', ['Column', 'Run'], rows, PAGE_SIZE)]);
}

/** @returns {HTMLElement} */
function drawMatrixLegend() {
  const key = legend([['pass', '✓ pass'], ['fail', '✕ fail'], ['crash', '! crash'], ['skip', '– skip'],
                      ['absent', 'no result']]);
  key.append(element('li', '1, 2: different causes'), element('li', '?: no evidence'));
  return key;
}
