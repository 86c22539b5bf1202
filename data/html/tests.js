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
 * @param {Result} result
 * @returns {string}
 */
function captionOf({file, line}) {
  return [file, line && `the test starts at line ${line}`].filter(Boolean).join(' · ');
}

/**
 * The log around the failure. The mismatches' own lines must do where there is none, as in a
 * baseline, or where it is about others than those that are shown.
 * @param {Result} result
 * @param {Row[]} shown
 * @returns {Child}
 */
function drawLog(result, shown) {
  const {rows = [], file, excerpt, excerptLine = 0} = result;
  const own = shown.filter((row) => cellOf(row, 'change') !== 'gone' && cellOf(row, 'file') === (file ?? ''));
  const wrong = new Set(own.map((row) => Number(cellOf(row, 'line'))));
  const around = excerpt ? numberedLines(excerpt, excerptLine) : [];
  const isAboutOthers = own.length > 0 && shown.length < rows.length && !around.some(([number]) => wrong.has(number));
  const quoted = new Map(own.slice(0, MOST_QUOTED_ROWS).map((row) => [placeOf(row) || row, row]));
  const lines = excerpt && !isAboutOthers ? around
      : [...quoted.values()].filter((row) => cellOf(row, 'text'))
          .flatMap((row) => numberedLines(cellOf(row, 'text'), Number(cellOf(row, 'line'))));
  const caption = captionOf(result);
  if (lines.length === 0) return caption && element('p.aside', caption);
  return element('figure.log', element('figcaption', caption || 'Log'), element('div', lines.map(
      ([number, text]) => withAttributes(element(wrong.has(number) ? 'code.bad' : 'code', text),
                                         {'data-line': number || ''}))));
}

/**
 * @param {CaseList} list
 * @param {Place} place
 * @returns {HTMLElement}
 */
function drawCases({title, gates, cases}, place) {
  const headings = cases[0].length > 2 ? ['Case', 'Old', 'New'] : ['Case', 'Result'];
  const summary = [element('span.count', String(cases.length)), element('span.title', title)];
  return fold(place, gates ? 'cases.bad' : 'cases', summary, () => [pagedTable(idOf(place), headings, cases)]);
}

/**
 * @param {Result} result
 * @param {Row[]} rows those to show
 * @param {string} key of the row that holds them
 * @returns {Child[]} the cases that fail the gate come first
 */
function drawEvidence(result, rows, key) {
  const lists = (result.caseLists ?? []).map((list, at) => ({gates: list.gates, node: drawCases(
      list, {kind: 'cases', key: `${key}:${at + 1}`, startsOpen: list.lost || rows.length === 0})}));
  return [
    ...lists.map(({gates, node}) => gates && node),
    rows.length > 0 && drawPatterns(result, rows, key),
    ...lists.map(({gates, node}) => !gates && node),
    drawLog(result, rows),
    result.rerun && copyable('Rerun', result.rerun),
  ];
}

/**
 * @param {Result} result
 * @returns {(string | undefined)[]} what drawEvidence() shows, apart from the mismatches themselves
 */
function wordsOfResult(result) {
  const patternSizes = [...groupBy(result.rows ?? [], patternOf).values()].map(({length}) => String(length));
  const cases = (result.caseLists ?? []).flatMap((list) => [`${list.cases.length} ${list.title}`, ...list.cases.flat()]);
  return [captionOf(result), 'log', result.excerpt, result.rerun, ...patternSizes, ...cases];
}

/**
 * @param {Result} result
 * @param {Row[]} rows those of its mismatches that the search leaves
 * @returns {Child}
 */
function drawSearchShare(result, rows) {
  const total = result.rows?.length ?? 0;
  return rows.length < total && element('p.aside', `The search matches ${rows.length} of ${total} mismatches.`);
}

/**
 * @param {string} label
 * @param {Cause[]} causes
 * @returns {Child} a link to the tests of each
 */
function linkToCauses(label, causes) {
  return causes.length > 0 && element('p.aside', label, causes.flatMap(
      ({id, title}, at) => [at > 0 ? '; ' : ' ', linkToView(title, {cause: id})]));
}

/**
 * @param {string} what
 * @param {string | undefined} rows
 * @returns {Child}
 */
function drawRowsToPaste(what, rows) {
  const header = report.expectationsHeader?.trim();
  const where = element('p.aside', 'Add that to expectations.csv',
                        header && [', under the header ', element('code', header)]);
  return rows && element('div.paste', copyable(`To mark this ${what} as known`, rows), where);
}

/**
 * @param {Entry} entry
 * @returns {Child}
 */
function drawKnownIssue({known, partlyKnown, link}) {
  const words = known ?? partlyKnown;
  return words && element('span.known', words, link && [' ', linkTo(link)]);
}

/**
 * @param {string | undefined} text
 * @returns {string | undefined}
 */
function withArrows(text) {
  return text?.replaceAll(' -> ', ' → ');
}

/**
 * @param {Hit} hit
 * @param {boolean} startsOpen
 * @returns {HTMLElement} under a cause, without the mismatches of its other causes
 */
function drawTest(hit, startsOpen) {
  const {entry, section, key, cause} = hit;
  const others = causesOf(entry).filter((other) => other !== cause);
  const rows = rowsOfCause(hit);
  const example = exampleOf(entry, rows);
  const lead = !cause && others.length > 0 ? others.map(({title}) => title).join('; ') : example && drawExample(example);
  const summary = [
    element('span', entryName(entry), cause && others.length > 0 &&
        [' ', element('span.tag.info', `+${counted(others.length, 'cause')}`)]),
    element(`span.state.${section.tone}`, withArrows(entry.state)),
    element('span.note', withArrows(entry.note), lead && element('span.lead', entry.note && ' · ', lead)),
    drawKnownIssue(entry),
  ];
  const node = fold({kind: 'test', key, startsOpen}, 'test', summary, () => [
    ...(entry.broken ?? []).map((rule) => element('p.aside.rule', rule)),
    linkToCauses(cause ? 'It also shows:' : `${others.length > 1 ? 'Causes' : 'Cause'}:`, others),
    entry.unrun && element('p.aside', entry.unrun),
    definitions(Object.entries(entry.facts ?? {}).map(([label, value]) => [label, withArrows(value)])),
    drawSearchShare(entry, hit.rows),
    ...drawEvidence(entry, rows, key),
    (!cause || Object.keys(entry.pasteByCause ?? {}).length > 1) && drawRowsToPaste('test', entry.paste),
  ]);
  node.dataset.command = entry.rerun ?? '';
  return node;
}

/**
 * @param {Entry} entry
 * @returns {(string | undefined)[]} what a test shows, and the lines of its causes above it
 */
function wordsOfTest(entry) {
  const causes = causesOf(entry);
  const reaches = causes.map((cause) => `${cause.title} ${cause.id} ${wholeReachOf(cause)}`);
  return [entry.state, causes.length > 1 ? `+${counted(causes.length - 1, 'cause')}` : '', entry.known,
          entry.partlyKnown, entry.link,
          entry.unrun, entry.paste, entry.slower && `slower ${entry.slower.join(' ')}`,
          ...entry.broken ?? [], ...Object.entries(entry.facts ?? {}).flat(),
          ...reaches, ...wordsOfResult(entry)];
}
