// One test of a run or a diff.

/**
 * @param {TestEntry} entry
 * @param {Row[]} rows
 * @param {Data} data
 * @returns {Child[]}
 */
function testBody(entry, rows, data) {
  const total = entry.end - entry.first;
  const headings = data.report.kind === 'diff' ? ['Case', 'Old', 'New'] : ['Case', 'Result'];
  const cases = [element('span.count', String(entry.cases.length)),
                 element('span.title', entry.cases.length === 1 ? 'case' : 'cases')];
  return [
    rows.length < total &&
        element('p.aside', `The search matches ${rows.length} of ${total} mismatches.`),
    rows.length > 0 && drawPatterns(entry, rows, data.strings),
    entry.cases.length > 0 &&
        fold('cases', cases, () => [pagedTable(headings, entry.cases)], rows.length === 0),
    element('p.aside', entry.place || 'Its place in a log is unknown.'),
  ];
}

/**
 * @param {TestEntry} entry
 * @param {Row[]} rows
 * @param {Data} data
 * @param {boolean} mayOpen
 * @returns {HTMLElement}
 */
function drawTest(entry, rows, data, mayOpen) {
  const [lead] = patternsOf(entry, rows);
  const summary = [
    entryName(entry),
    element('span.state', entry.state),
    element('span.note', entry.note.replaceAll(' -> ', ' → '),
            lead && element('span.lead', entry.note && ' · ', data.strings[lead.title]),
            entry.excuse && element('span.excuse', entry.excuse)),
  ];
  return fold('test', summary, () => testBody(entry, rows, data), mayOpen && rows.length > 0);
}
