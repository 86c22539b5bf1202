// The report's data, and ways to read it.

/** @type {PageReport} */
const report = {causes: [], rerun: [], revisions: [],
                ...JSON.parse(byId('report').textContent ?? '')};

const drivers = report.kind === 'matrix' ? report.sides : [];
const causesById = new Map(report.causes.map((cause) => [cause.id, cause]));
const columnPositions = new Map(report.columns.map((name, position) => [name, position]));

/**
 * @param {Row} row
 * @param {string} column
 * @returns {string} empty also where the report has no such column
 */
function cellOf(row, column) {
  const position = columnPositions.get(column);
  return position === undefined ? '' : report.strings[row[position]];
}

/**
 * @param {Row} row
 * @returns {string} "logs/api.log:12"
 */
function placeOf(row) {
  return [cellOf(row, 'file'), cellOf(row, 'line')].filter(Boolean).join(':');
}

/**
 * @param {Row} row
 * @returns {string} the case, the subject and the index
 */
function whereOf(row) {
  const index = cellOf(row, 'index') && `index ${cellOf(row, 'index')}`;
  return [...new Set([cellOf(row, 'case'), cellOf(row, 'subject'), index])].filter(Boolean).join(' · ');
}

/**
 * @param {Row} row
 * @returns {boolean}
 */
function hasValues(row) {
  return cellOf(row, 'kind') === 'value';
}

/**
 * @param {Result} result
 * @returns {Cause | undefined}
 */
function causeOf({cause}) {
  return causesById.get(cause ?? '');
}

/**
 * @param {Result} result
 * @param {Row[]} rows those that the search leaves
 * @returns {Row | undefined}
 */
function exampleOf(result, rows) {
  const example = result.rows?.[result.example ?? 0];
  return example && rows.includes(example) ? example : rows[0];
}
