// Drivers side by side: a row of cells for each test, which opens to each driver's wrong values.

/** More names than this stand on end, so that their columns can be narrow. */
const MOST_LEVEL_NAMES = 6;
const GLYPHS = {pass: '✓', fail: '✕', crash: '!', skip: '–', absent: ''};

/**
 * @param {MatrixCell} cell
 * @returns {boolean}
 */
function isFailing({status}) {
  return status === 'fail' || status === 'crash';
}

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
 * @returns {HTMLElement} where the row has several causes, a failure shows the number of its own
 */
function drawCell(cells, at) {
  const {status, note, causeNumber} = cells[at];
  const numbered = causeNumber;
  const words = [`${drivers[at].name}: ${status}`, note].filter(Boolean).join(', ');
  return withAttributes(element(`span.mark.${status}`, numbered ? String(causeNumber) : GLYPHS[status]),
                        {title: words, role: 'img', 'aria-label': words});
}

/**
 * Wrong values compare best where they answer the same question.
 * @param {Row[][]} columns the rows of each
 * @returns {Row[]} the answers to the question that most columns got wrong
 */
function comparableRows(columns) {
  const answers = columns.flatMap((rows, column) => rows.filter(hasValues).map((row) => ({row, column})));
  const questions = groupBy(answers, ({row}) => ['case', 'subject', 'input', 'expected']
      .map((name) => cellOf(row, name)).join('\n'));
  /** @type {(own: typeof answers) => number} */
  const reach = (own) => new Set(own.map(({column}) => column)).size;
  const [widest = []] = [...questions.values()].sort((a, b) => reach(b) - reach(a));
  return widest.map(({row}) => row);
}

/**
 * @param {MatrixCell[]} cells
 * @param {number} at
 * @param {Row[]} rows those of the cell that the search leaves
 * @param {Row[]} comparable
 * @returns {HTMLElement}
 */
function drawFailure(cells, at, rows, comparable) {
  const cell = cells[at];
  const example = rows.find((row) => comparable.includes(row)) ?? rows[0] ?? cell.rows?.[0];
  const input = example && cellOf(example, 'input');
  const summary = [
    element('span.driver', drawCell(cells, at), driverName(at)),
    element('span', cell.note || (!example && cell.status),
            example && element('span.note', whereOf(example), input && ` at ${input}`)),
  ];
  if (example && hasValues(example)) {
    summary.push(...drawValues(example));
  } else if (example) {
    summary.push(element('code.message', messageOf(example)));
  }
  return fold('failure', summary, () => drawEvidence(cell, rows));
}

/**
 * @param {Hit} hit
 * @param {boolean} startsOpen
 * @returns {HTMLElement}
 */
function drawMatrixRow({entry, rows}, startsOpen) {
  const cells = entry.cells ?? [];
  const summary = [element('span', entryName(entry), element('span.note', entry.note)),
                   element('span.cells', cells.map((_, at) => drawCell(cells, at)))];
  const body = () => {
    const columns = cells.map((cell) => cell.rows?.filter((row) => rows.includes(row)) ?? []);
    const comparable = comparableRows(columns);
    const headings = ['Driver', 'Cause', 'Expected', 'Actual'].map((text) => element('span', text));
    const others = groupBy([...cells.keys()].filter((at) => !isFailing(cells[at])), (at) => cells[at].status);
    return [
      element('div.table', withAttributes(element('div.columns', headings), {'aria-hidden': 'true'}),
              cells.map((cell, at) => isFailing(cell) && drawFailure(cells, at, columns[at], comparable))),
      definitions([...others].map(
          ([status, own]) => [status, own.map((at) => shortName(drivers[at].name)).join(', ')])),
    ];
  };
  return addressedFold({kind: 'test', key: entry.name, startsOpen}, 'across', summary, body);
}

/** @returns {HTMLElement} */
function drawDrivers() {
  const rows = drivers.map(({title, name, summary}) => [`${title}: ${name}`, summary]);
  return fold('card', [element('h2', 'Columns'), element('span.total', String(rows.length))],
              () => [pagedTable(['Column', 'Run'], rows, PAGE_SIZE)]);
}

/** @returns {HTMLElement} */
function drawMatrixLegend() {
  const key = legend([['pass', '✓ pass'], ['fail', '✕ fail'], ['crash', '! crash'], ['skip', '– skip'],
                      ['absent', 'no result']]);
  key.append(element('li', '1, 2: failures by different causes'));
  return key;
}
