// One test of a run or a diff, and the evidence for a result.

const MOST_QUOTED_ROWS = 5;

/**
 * @param {string} text
 * @param {number} first the number of its first line; 0 if unknown
 * @returns {[number, string][]}
 */
function numberedLines(text, first) {
  return text.replace(/\n$/, '').split('\n').map((line, index) => [first && first + index, line]);
}

/**
 * The log around the failure. A baseline keeps none, so there the mismatches' own lines must do.
 * @param {Result} result
 * @returns {Child}
 */
function drawLog({rows = [], file, line, excerpt, excerptLine = 0}) {
  const own = rows.filter((row) => cellOf(row, 'change') !== 'gone' && cellOf(row, 'file') === (file ?? ''));
  const wrong = new Set(own.map((row) => Number(cellOf(row, 'line'))));
  const quoted = new Map(own.slice(0, MOST_QUOTED_ROWS).map((row) => [placeOf(row) || row, row]));
  const lines = excerpt ? numberedLines(excerpt, excerptLine)
      : [...quoted.values()].filter((row) => cellOf(row, 'text'))
          .flatMap((row) => numberedLines(cellOf(row, 'text'), Number(cellOf(row, 'line'))));
  const caption = [file, line && `the test starts at line ${line}`].filter(Boolean).join(' · ');
  if (lines.length === 0) return caption && element('p.aside', caption);
  return element('figure.log', element('figcaption', caption || 'Log'), element('div', lines.map(
      ([number, text]) => withAttributes(element(wrong.has(number) ? 'code.bad' : 'code', text),
                                         {'data-line': number || ''}))));
}

/**
 * @param {string[][]} cases
 * @param {boolean} open
 * @returns {HTMLElement}
 */
function drawCases(cases, open) {
  const headings = cases[0].length > 2 ? ['Case', 'Old', 'New'] : ['Case', 'Result'];
  const summary = [element('span.count', String(cases.length)),
                   element('span.title', cases.length === 1 ? 'case' : 'cases')];
  return fold('cases', summary, () => [pagedTable(headings, cases)], open);
}

/**
 * @param {Result} result
 * @param {Row[]} rows those that the search leaves
 * @returns {Child[]}
 */
function drawEvidence(result, rows) {
  const {cases = []} = result;
  const total = result.rows?.length ?? 0;
  return [
    rows.length < total && element('p.aside', `The search matches ${rows.length} of ${total} mismatches.`),
    rows.length > 0 && drawPatterns(result, rows),
    Boolean(result.omitted) &&
        element('p.aside', `The report of ctsdiff parse has ${result.omitted} more.`),
    cases.length > 0 && drawCases(cases, rows.length === 0),
    drawLog(result),
    result.rerun && copyable('Rerun', result.rerun),
  ];
}

/**
 * @param {Cause} cause
 * @returns {HTMLElement} a link to the tests that share it
 */
function linkToCause({id, title}) {
  const target = new URLSearchParams({q: id});
  return element('p.aside', 'Cause: ', withAttributes(element('a', title), {href: `#${target}`}));
}

/**
 * @param {Cause} cause
 * @returns {Child}
 */
function drawRowsToPaste({rows}) {
  const header = report.expectationsHeader?.trim();
  const where = element('p.aside', 'Add that to expectations.csv',
                        header && [', under the header ', element('code', header)]);
  return rows && element('div.paste', copyable('To mark it as known', rows), where);
}

/**
 * @param {Entry} entry
 * @returns {Child}
 */
function drawKnownIssue({known, link}) {
  return known && element('span.known', known, link && [' ', linkTo(link)]);
}

/**
 * @param {Hit} hit
 * @param {{startsOpen: boolean, underCause: boolean}} options
 * @returns {HTMLElement}
 */
function drawTest({entry, section, rows}, {startsOpen, underCause}) {
  const ownCause = causeOf(entry);
  const cause = ownCause?.hasEvidence && !underCause ? ownCause : undefined;
  const example = exampleOf(entry, rows);
  const lead = cause?.title ?? (example && drawExample(example));
  const summary = [
    entryName(entry),
    element(`span.state.${section.tone}`, entry.state?.replace('->', '→')),
    element('span.note', entry.note?.replaceAll(' -> ', ' → '),
            lead && element('span.lead', entry.note && ' · ', lead)),
    drawKnownIssue(entry),
  ];
  return addressedFold({kind: 'test', key: entry.name, startsOpen}, 'test', summary, () => [
    cause && linkToCause(cause),
    entry.unrun && element('p.aside', entry.unrun),
    definitions(Object.entries(entry.facts ?? {})),
    ...drawEvidence(entry, rows),
    ownCause && !ownCause.hasEvidence && entry.untriaged && drawRowsToPaste(ownCause),
  ]);
}
