// Reads the data, sets the controls up, and draws the sections that they select.

const MOST_OPEN_TESTS = 2;
const SEARCH_DELAY_MS = 120;
const RANGES = [100, 25];

/** @type {Data} */
const data = {
  report: JSON.parse(byId('report').textContent ?? ''),
  rows: JSON.parse(byId('mismatches').textContent ?? ''),
  strings: JSON.parse(byId('strings').textContent ?? ''),
};
const {report} = data;
report.sections = report.sections.filter(({entries}) => entries.length > 0);

const searchBox = /** @type {HTMLInputElement} */ (byId('search'));
const [suiteMenu, sectionMenu, rangeMenu] =
    ['suite', 'section', 'range'].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));

/** @returns {View} */
function currentView() {
  const {revisions} = report;
  return {revisions, from: rangeMenu.value ? revisions.length - Number(rangeMenu.value) : 0};
}

/**
 * @param {Section} section
 * @param {Hit[]} hits
 * @param {boolean} open
 * @param {boolean} openTests
 * @returns {HTMLElement}
 */
function drawSection(section, hits, open, openTests) {
  const view = currentView();
  const summary = [element('h2', section.title), element('span.total', String(hits.length))];
  return fold(`section.card.${section.tone}`, summary, () => [
    report.kind === 'history' && drawAxis(view),
    paged(hits, ({entry, rows}) => 'stretches' in entry ? drawTimeline(entry, view)
                                                        : drawTest(entry, rows, data, openTests),
          hits.length > PAGE_SIZE ? PAGE_SIZE / 2 : PAGE_SIZE),
  ], open);
}

/** @returns {void} */
function drawSections() {
  const search = searchFor(data, searchBox.value);
  const sought = Boolean(searchBox.value.trim() || sectionMenu.value);
  const filtered = sought || Boolean(suiteMenu.value);
  const found = report.sections
      .filter((_, index) => !sectionMenu.value || sectionMenu.value === String(index))
      .map((section) => ({section, hits: section.entries
          .filter(({suite}) => !suiteMenu.value || suite === suiteMenu.value).flatMap(search)}))
      .filter(({hits}) => hits.length > 0);
  const cards = found.map(({section, hits}, index) => drawSection(
      section, hits, section.open || sought || (filtered && index === 0),
      index === 0 && hits.length <= MOST_OPEN_TESTS));
  const nothing = element('p.card.nothing', filtered ? 'Nothing matches.' : 'No test changed or failed.');
  byId('sections').replaceChildren(...(cards.length > 0 ? cards : [nothing]));

  const total = counted(report.sections.reduce((sum, {entries}) => sum + entries.length, 0), 'test');
  const matching = found.reduce((sum, {hits}) => sum + hits.length, 0);
  byId('found').textContent = filtered ? `${matching} of ${total}` : total;
  byId('clear').hidden = !filtered;
  for (const bar of byId('overview').querySelectorAll('button')) {
    if (bar.matches('.suite')) bar.setAttribute('aria-pressed', String(bar.value === suiteMenu.value));
  }
}

/** @returns {void} */
function drawOverview() {
  const chart = report.kind === 'history' ? drawTrend(currentView()) : drawSuiteChart(report, (suite) => {
    suiteMenu.value = suiteMenu.value === suite ? '' : suite;
    drawSections();
  });
  byId('overview').replaceChildren(chart);
  if (report.warnings.length > 0) chart.after(drawWarnings(report.warnings));
}

/** @returns {void} */
function fillMenus() {
  const suites = new Set(report.sections.flatMap(({entries}) => entries.map(({suite}) => suite)));
  suiteMenu.append(...[...suites].sort().map((suite) => new Option(printable(suite), suite)));
  const [label, all] = {run: ['Status', 'All statuses'], diff: ['Change', 'All changes'],
                        history: ['Trend', 'All trends']}[report.kind];
  withAttributes(sectionMenu, {'aria-label': label}).append(
      new Option(all, ''), ...report.sections.map(({title, entries}, index) =>
          new Option(`${title} (${entries.length})`, String(index))));
  rangeMenu.append(...RANGES.filter((count) => count < report.revisions.length)
      .map((count) => new Option(`Last ${count}`, String(count))));
  rangeMenu.hidden = rangeMenu.length === 1;
}

/** @returns {void} */
function listenToFilters() {
  let pending = 0;
  searchBox.addEventListener('input', () => {
    clearTimeout(pending);
    pending = setTimeout(drawSections, SEARCH_DELAY_MS);
  });
  rangeMenu.addEventListener('change', drawOverview);
  for (const menu of [suiteMenu, sectionMenu, rangeMenu]) menu.addEventListener('change', drawSections);
  byId('clear').addEventListener('click', () => {
    searchBox.value = suiteMenu.value = sectionMenu.value = '';
    drawSections();
    searchBox.focus();
  });
  document.addEventListener('keydown', (event) => {
    if (event.key === '/' && event.target !== searchBox && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      searchBox.focus();
    }
  });
}

/**
 * The page follows the system's colours until the button is pressed.
 * @returns {void}
 */
function offerThemes() {
  const button = byId('theme');
  const {style} = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const isDark = () => style.colorScheme ? style.colorScheme === 'dark' : system.matches;
  const relabel = () => { button.textContent = isDark() ? 'Light' : 'Dark'; };
  button.addEventListener('click', () => {
    style.colorScheme = isDark() ? 'light' : 'dark';
    relabel();
  });
  system.addEventListener('change', relabel);
  relabel();
  button.hidden = false;
}

offerThemes();
fillMenus();
listenToFilters();
byId('facts').append(...drawFacts(report));
drawOverview();
drawSections();
if (report.kind === 'history') byId('sections').before(legend(HEAT));
if (report.rerun.length > 0) byId('rerun').append(drawRerun(report.rerun));
document.querySelector('main')?.removeAttribute('hidden');
