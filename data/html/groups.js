// The ways to group the tests that the filters leave.

const FIRST_TESTS = 25;

/**
 * @param {Hit} hit
 * @returns {boolean}
 */
function isLinked({key}) {
  return isAddressed('test', key);
}

/**
 * @param {string} list its name in the address
 * @param {Hit[]} hits
 * @param {boolean} alone nothing else is there to open
 * @param {number} [firstPage]
 * @returns {Child[]}
 */
function drawHits(list, hits, alone, firstPage = FIRST_TESTS) {
  const startsOpen = alone && hits.length === 1;
  if (report.kind === 'history') {
    return [drawRevisionAxis(), paged(list, hits, (hit) => drawTimeline(hit, startsOpen), firstPage, isLinked)];
  }
  if (report.kind === 'matrix') {
    return [drawDriverAxis(), paged(list, hits, (hit) => drawMatrixRow(hit, startsOpen), PAGE_SIZE, isLinked)];
  }
  return [paged(list, hits, (hit) => drawTest(hit, startsOpen), firstPage, isLinked)];
}

/**
 * @param {Heading} heading
 * @param {Hit[]} hits
 * @param {boolean} startsOpen
 * @param {boolean} alone
 * @returns {HTMLElement}
 */
function drawSection({key, title, tone}, hits, startsOpen, alone) {
  const place = {kind: 'section', key, startsOpen, holdsLink: hits.some(isLinked)};
  return fold(place, `section.card.${tone}`, [element('h2', title), element('span.total', String(hits.length))],
              () => drawHits(idOf(place), hits, alone));
}

/**
 * @param {Hit[]} hits
 * @param {boolean} alone no other card is shown
 * @returns {HTMLElement[]}
 */
function drawSections(hits, alone) {
  const sections = [...groupBy(hits, ({section}) => section)];
  const sought = Boolean(setting('q').trim() || setting('show') || setting('untriaged'));
  const leads = alone && isFiltered();
  return sections.map(([section, own], index) => drawSection(
      section, own, section.open || sought || (leads && index === 0), leads && sections.length === 1));
}

/**
 * @param {{count: number}[]} parts
 * @returns {number}
 */
function totalOf(parts) {
  return parts.reduce((sum, {count}) => sum + count, 0);
}

/**
 * @param {{title: string, tone: Tone, count: number}[]} parts
 * @param {number} [whole] the count that fills the bar, if it is more than theirs
 * @returns {HTMLElement[]} their shares as a bar, and in words
 */
function drawShares(parts, whole = 0) {
  const rest = {tone: 'absent', count: whole - totalOf(parts)};
  const segments = (rest.count > 0 ? [...parts, rest] : parts).map(({tone, count}) => {
    const segment = element(`i.${tone}`);
    segment.style.flexGrow = String(count);
    return segment;
  });
  return [element('span.bar', segments),
          element('span.note', parts.map(({title, count}) => `${title} ${count}`).join(' · '))];
}

/**
 * @param {string} suite
 * @param {Hit[]} hits
 * @param {boolean} startsOpen
 * @returns {HTMLElement}
 */
function drawSuite(suite, hits, startsOpen) {
  const parts = [...groupBy(hits, ({section}) => section)].map(([section, own]) => ({...section, count: own.length}));
  const place = {kind: 'group', key: suite, startsOpen, holdsLink: hits.some(isLinked)};
  return fold(place, 'suite', [element('b.title', suite), ...drawShares(parts)],
              () => drawHits(idOf(place), hits, true));
}

/**
 * @param {Hit[]} hits in the order of their sections
 * @returns {HTMLElement[]} the suites with the most pressing tests first
 */
function drawBySuite(hits) {
  const suites = [...groupBy(hits, ({entry}) => entry.suite)].map(([suite, own]) => ({
    suite, own, rank: report.sections.indexOf(own[0].section),
    pressing: own.filter(({section}) => section === own[0].section && section.open).length,
  })).sort((a, b) => a.rank - b.rank || b.pressing - a.pressing);
  return [element('div.card.suites', paged(
      'suites', suites, ({suite, own}) => drawSuite(suite, own, suites.length === 1), 2 * PAGE_SIZE,
      ({suite, own}) => isAddressed('group', suite) || own.some(isLinked)))];
}

/**
 * @param {Hit[]} hits
 * @returns {Child} the tests that got slower; each also stands in the card of its outcome
 */
function drawSlower(hits) {
  const rows = hits.map(({entry}) => entry).filter(({slower}) => slower)
      .sort((a, b) => Number(a.slowerRank) - Number(b.slowerRank))
      .map(({name, slower = []}) => [linkToView(name, {test: name}), ...slower]);
  const summary = [element('h2', 'Slower'), element('span.total', String(rows.length)),
                   element('span.hint', 'Times never fail the gate')];
  return rows.length > 0 && fold({kind: 'card', key: 'slower', startsOpen: true}, 'card.notice.tabled', summary,
                                 () => [pagedTable('card:slower', ['Test', 'Old', 'New'], rows)]);
}

/** @returns {{key: string, label: string, draw: (hits: Hit[]) => Child[]}[]} the default first */
function groupings() {
  const key = {run: 'status', diff: 'change', history: 'trend', matrix: 'spread'}[report.kind];
  return [...(report.causes.length > 0 ? [{key: 'cause', label: 'By cause', draw: drawByCause}] : []),
          {key, label: `By ${key}`, draw: (hits) => drawSections(hits, true)},
          ...(report.kind === 'history' ? [{key: 'revision', label: 'By revision', draw: drawByRevision}] : []),
          {key: 'suite', label: 'By suite', draw: drawBySuite}];
}
