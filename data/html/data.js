// The report's data, and ways to read it.

/** @type {PageReport} */
const report = {causes: [], rerun: [], unexplained: [], revisions: [],
                ...JSON.parse(byId('report').textContent ?? '')};

const drivers = report.kind === 'matrix' ? report.sides : [];
const causesById = new Map(report.causes.map((cause) => [cause.id, cause]));
const columnPositions = new Map(report.columns.map((name, position) => [name, position]));

/** @type {Hit[]} */
const ALL_HITS = report.sections.flatMap((section) => section.members.map((at) => {
  const entry = report.entries[at];
  return {entry, section, key: entry.name, rows: entry.rows ?? entry.cells?.flatMap(({rows}) => rows ?? []) ?? []};
}));

/**
 * @param {{status: Status}} result
 * @returns {boolean}
 */
function isFailing({status}) {
  return status === 'fail' || status === 'crash';
}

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
 * @returns {string} the case, the subject, the index and the input
 */
function whereOf(row) {
  const [index, input] = [cellOf(row, 'index'), cellOf(row, 'input')];
  const parts = new Set([cellOf(row, 'case'), cellOf(row, 'subject'), index && `index ${index}`, input && `input ${input}`]);
  return [...parts].filter(Boolean).join(' · ') || (hasValues(row) ? '–' : '');
}

/**
 * @param {Row} row
 * @returns {boolean}
 */
function hasValues(row) {
  return cellOf(row, 'kind') === 'value';
}

/**
 * @param {Entry} entry
 * @returns {Cause[]}
 */
function causesOf({causes = []}) {
  return causes.flatMap((id) => causesById.get(id) ?? []);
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
