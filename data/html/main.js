// Draws the page that the address describes.

const MOST_OPEN_WARNINGS = 2;
const GROUPINGS = groupings();

let found = {query: '', hits: search('')};

/** @returns {HTMLElement} what is known of the run, or of the old and the new */
function drawFacts() {
  const labels = new Set(report.sides.flatMap(({facts = {}}) => Object.keys(facts)));
  return definitions([...labels].map((label) => {
    const values = new Set(report.sides.map(({facts = {}}) => facts[label] ?? 'unknown'));
    return [label, [...values].join(' → ')];
  }));
}

/** @returns {void} */
function drawSurroundings() {
  const {warnings, rerun, kind, advice = {}} = report;
  byId('facts').replaceChildren(element('div',
      kind !== 'matrix' && drawFacts(),
      warnings.length > 0 && fold(
          {kind: 'card', key: 'warnings', startsOpen: warnings.length <= MOST_OPEN_WARNINGS}, 'warnings.card.notice',
          [element('h2', counted(warnings.length, 'warning'))],
          () => [paged('card:warnings', warnings, (text) => element('p', text), 10)]),
      kind === 'matrix' && drawDrivers()));
  const commands = Object.entries(advice).map(([label, command]) => element('div.card.offer', copyable(label, command)));
  byId('rerun').replaceChildren(element('div', commands, rerun.length > 0 && fold(
      {kind: 'card', key: 'rerun'}, 'card.commands',
      [element('h2', 'Rerun, suite by suite'), element('span.total', String(rerun.length))],
      () => [paged('card:rerun', rerun, (text) => copyable('', text), 10)])));
}

/**
 * A row that is scrolled to must clear the toolbar and the headings of columns, which stay in view.
 * @returns {void}
 */
function measureHeadings() {
  const {style} = document.documentElement;
  const [heading] = findAll(byId('results'), '.axis, .drivers');
  style.setProperty('--toolbar', `${byId('toolbar').offsetHeight}px`);
  style.setProperty('--headings', `${heading?.offsetHeight ?? 0}px`);
}

/** @returns {void} */
function drawResults() {
  const query = setting('q');
  if (found.query !== query) found = {query, hits: search(query)};
  const hits = applyFacets(found.hits);
  updateFilters(found.hits, hits.length);
  const grouping = Math.max(0, GROUPINGS.findIndex(({key}) => key === setting('by')));
  /** @type {HTMLSelectElement} */ (byId('by')).selectedIndex = grouping;
  if (report.revisions.length > 0) byId('chart').replaceChildren(drawTrend());
  const nothing = element('p.card.nothing', isFiltered() ? 'Nothing matches.' : 'No test to show.');
  byId('results').replaceChildren(
      element('div', hits.length > 0 ? GROUPINGS[grouping].draw(hits) : nothing, drawSlower(hits)));
  measureHeadings();
}

/** @returns {void} */
function revealResults() {
  const top = topOf(byId('workspace'));
  if (top < 0 || top > innerHeight / 3) scrollBy(0, top);
}

/**
 * Other settings give other rows, so those that were open are forgotten.
 * @param {Record<string, string>} settings
 * @param {boolean} [isTyping] Back undoes a query as a whole, not letter by letter
 * @returns {void}
 */
function changeView(settings, isTyping = false) {
  leaveAddress();
  forgetLayout();
  applySettings(settings);
  drawResults();
  revealResults();
  writeAddress(isTyping && history.state?.isTyping ? 'replace' : 'push', {isTyping});
}

/** @returns {void} */
function drawAddress() {
  drawSurroundings();
  drawResults();
  const missing = linkedPlaces().find((place) => !rowWith(idOf(place)));
  if (missing) {
    byId('results').prepend(element('p.card.notice.remark', `This view has no ${missing.kind} ${missing.key}.`));
  }
  if (restorePosition()) return;
  scrollTo(0, 0);
  if (isFiltered()) revealResults();
  revealLinked();
}

offerThemes();
byId('by').append(...GROUPINGS.map(({key, label}, at) => new Option(label, at === 0 ? '' : key)));
if (report.kind === 'history') byId('legend').append(legend(HEAT));
if (report.kind === 'matrix') byId('legend').append(drawMatrixLegend());
document.body.style.setProperty('--drivers', String(drivers.length));
listenToFilters(changeView);
listenToKeys();
for (const part of findAll(document, 'main, footer')) part.hidden = false;
new ResizeObserver(measureHeadings).observe(byId('workspace'));
followAddress(drawAddress);
