// Draws what stands around the results once, and the results whenever the address changes.

const MOST_OPEN_WARNINGS = 2;
const GROUPINGS = groupings();

let found = {query: '', hits: search('')};

/** @returns {HTMLElement} what is known of the run, or of the old and the new */
function drawFacts() {
  const labels = new Set(report.sides.flatMap(({facts}) => Object.keys(facts)));
  return definitions([...labels].map((label) => {
    const values = new Set(report.sides.map(({facts}) => facts[label] ?? 'unknown'));
    return [label, [...values].join(' → ')];
  }));
}

/** @returns {void} */
function drawSurroundings() {
  const {scope, notices, rerun, kind} = report;
  const warnings = report.warnings.filter((text) => !notices.includes(text));
  const remarks = scope ? [`Narrowed by ${scope}`, ...notices] : notices;
  if (kind !== 'matrix') byId('facts').append(drawFacts());
  byId('facts').append(...remarks.map((text) => element('p.card.notice.remark', text)));
  if (warnings.length > 0) {
    byId('facts').append(fold('warnings.card.notice', [element('h2', counted(warnings.length, 'warning'))],
        () => [paged(warnings, (text) => element('p', text), 10)], warnings.length <= MOST_OPEN_WARNINGS));
  }
  if (kind === 'history') byId('legend').append(legend(HEAT));
  if (kind === 'matrix') {
    byId('facts').append(drawDrivers());
    byId('legend').append(drawMatrixLegend());
    document.body.style.setProperty('--drivers', String(drivers.length));
  }
  if (rerun.length > 0) {
    const summary = [element('h2', 'Rerun, suite by suite'), element('span.total', String(rerun.length))];
    byId('rerun').append(
        fold('card.commands', summary, () => [paged(rerun, (text) => copyable('', text), 10)]));
  }
}

/**
 * @param {string} id
 * @param {string[][]} choices each a value and a label; the first is the default
 * @returns {void}
 */
function fillMenu(id, choices) {
  byId(id).append(...choices.map(([value, label], at) => new Option(label, at === 0 ? '' : value)));
  byId(id).hidden = choices.length < 2;
}

/**
 * Sticky headings and scrolled-to rows must clear the toolbar, whose height depends on the width.
 * @returns {void}
 */
function measureToolbar() {
  document.documentElement.style.setProperty('--toolbar', `${byId('toolbar').offsetHeight}px`);
}

/** @returns {void} */
function drawResults() {
  const query = setting('q');
  if (found.query !== query) found = {query, hits: search(query)};
  const hits = applyFacets(found.hits);
  updateFilters(found.hits, hits.length);
  for (const id of ['by', 'last']) {
    const menu = /** @type {HTMLSelectElement} */ (byId(id));
    menu.selectedIndex = Math.max(0, [...menu.options].findIndex(({value}) => value === setting(id)));
  }
  if (report.kind === 'history') byId('chart').replaceChildren(drawTrend());
  const {draw} = GROUPINGS.find(({key}) => key === setting('by')) ?? GROUPINGS[0];
  const nothing = element('p.card.nothing', isFiltered() ? 'Nothing matches.' : 'No test to show.');
  byId('results').replaceChildren(element('div', hits.length > 0 ? draw(hits) : nothing));
}

/** @returns {void} */
function revealResults() {
  const {top} = byId('workspace').getBoundingClientRect();
  if (top < 0 || top > innerHeight / 3) scrollBy(0, top);
}

/**
 * @param {Record<string, string>} settings
 * @param {boolean} [replace]
 * @returns {void}
 */
function changeView(settings, replace) {
  changeSettings(settings, replace);
  drawResults();
  revealResults();
}

/** @returns {void} */
function followAddress() {
  readAddress();
  drawResults();
  measureToolbar();
  if (isFiltered()) revealResults();
  const missing = revealLinked();
  if (missing) byId('results').prepend(element('p.card.notice.remark', `This view has no ${missing}.`));
}

offerThemes();
drawSurroundings();
fillMenu('by', GROUPINGS.map(({key, label}) => [key, label]));
fillMenu('last', [['', 'All revisions'], ...offeredRanges().map((count) => [`${count}`, `Last ${count}`])]);
listenToFilters(changeView);
listenToKeys();
addEventListener('popstate', followAddress);
for (const part of findAll(document, 'main, footer')) part.hidden = false;
new ResizeObserver(measureToolbar).observe(byId('toolbar'));
followAddress();
