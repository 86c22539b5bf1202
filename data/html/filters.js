// The toolbar. Each menu counts the tests that its choices would leave, given the other filters.

const SEARCH_DELAY_MS = 150;

/**
 * @typedef {object} Facet
 * @property {string} name in the address
 * @property {string} all the choice that filters nothing
 * @property {(hit: Hit) => string[]} valuesOf
 * @property {Map<string, string>} choices a label for each value
 * @property {boolean} [narrowsAlone] its menu is of use even with one choice
 */

/**
 * @param {(string | undefined)[]} names
 * @returns {Map<string, string>}
 */
function choicesOf(names) {
  return new Map([...new Set(names)].sort().flatMap((name) => name ? [[name, name]] : []));
}

/** @type {Facet[]} */
const FACETS = [
  {name: 'suite', all: 'All suites', valuesOf: ({entry}) => [entry.suite],
   choices: choicesOf(report.entries.map(({suite}) => suite))},
  {name: 'show', valuesOf: ({section}) => [section.key],
   all: {run: 'All statuses', diff: 'All changes', history: 'All trends', matrix: 'Any spread'}[report.kind],
   choices: new Map(report.sections.map(({key, title}) => [key, title]))},
  {name: 'device', all: 'All devices', valuesOf: ({entry}) => [entry.device ?? ''],
   choices: choicesOf(report.entries.map(({device}) => device))},
  {name: 'fails', all: 'Failing on any',
   valuesOf: ({entry}) => drivers.filter((_, at) => entry.cells && isFailing(entry.cells[at]))
       .map(({name}) => name),
   choices: new Map(drivers.map(({name}) => [name, `Failing on ${shortName(name)}`]))},
  {name: 'failing', all: 'Failing in…', valuesOf: ({entry}) => failingRevisionsOf(entry),
   choices: new Map(report.revisions.map(({name}) => [name, `Failing in ${name}`]))},
  {name: 'last', all: 'All revisions', valuesOf: ({entry}) => rangesOf(entry), narrowsAlone: true,
   choices: new Map(offeredRanges().map((count) => [String(count), `Last ${count}`]))},
  {name: 'untriaged', all: '', valuesOf: ({entry}) => entry.untriaged ? ['1'] : [], choices: new Map()},
];
const FILTER_NAMES = ['q', ...FACETS.map(({name}) => name)];

const searchBox = /** @type {HTMLInputElement} */ (byId('search'));
const untriagedBox = /** @type {HTMLInputElement} */ (byId('untriaged'));

/** @returns {boolean} */
function isFiltered() {
  return FILTER_NAMES.some((name) => setting(name).trim());
}

/**
 * @param {Hit[]} hits
 * @param {Facet} [ignored]
 * @returns {Hit[]}
 */
function applyFacets(hits, ignored) {
  return FACETS.filter((facet) => facet !== ignored && setting(facet.name)).reduce((left, facet) => {
    const value = setting(facet.name);
    return left.filter((hit) => facet.valuesOf(hit).includes(value));
  }, hits);
}

/**
 * @param {Facet} facet
 * @param {Hit[]} hits what the other filters leave
 * @returns {void}
 */
function updateMenu(facet, hits) {
  const menu = /** @type {HTMLSelectElement} */ (byId(facet.name));
  const chosen = setting(facet.name);
  const counts = groupBy(hits.flatMap(facet.valuesOf), (value) => value);
  const choices = new Map(facet.choices);
  if (chosen && !choices.has(chosen)) choices.set(chosen, chosen);
  menu.hidden = choices.size < (facet.narrowsAlone ? 1 : 2) && !chosen;
  menu.replaceChildren(new Option(facet.all, ''), ...[...choices].map(([value, label]) => {
    const count = counts.get(value)?.length ?? 0;
    const option = new Option(printable(`${label} (${count})`), value);
    option.disabled = count === 0 && value !== chosen;
    return option;
  }));
  menu.value = chosen;
}

/**
 * Makes the controls say what the address says.
 * @param {Hit[]} found what the search leaves
 * @param {number} shown how many of them all filters leave
 * @returns {void}
 */
function updateFilters(found, shown) {
  if (searchBox.value !== setting('q')) searchBox.value = setting('q');
  for (const facet of FACETS) {
    const hits = applyFacets(found, facet);
    if (facet.name === 'untriaged') {
      byId('untriaged-count').textContent = String(hits.flatMap(facet.valuesOf).length);
    } else {
      updateMenu(facet, hits);
    }
  }
  untriagedBox.checked = Boolean(setting('untriaged'));
  const total = counted(report.entries.length, 'test');
  byId('found').textContent = isFiltered() ? `${shown} of ${total}` : total;
  byId('clear').hidden = !isFiltered();
}

/**
 * @param {(settings: Record<string, string>, isTyping?: boolean) => void} change
 * @returns {void}
 */
function listenToSearch(change) {
  let pending = 0;
  const submit = () => {
    clearTimeout(pending);
    if (searchBox.value === setting('q')) return;
    change({q: searchBox.value}, Boolean(searchBox.value));
  };
  searchBox.addEventListener('input', () => {
    clearTimeout(pending);
    pending = setTimeout(submit, SEARCH_DELAY_MS);
  });
  searchBox.addEventListener('blur', submit);
  searchBox.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    submit();
    moveFocus(1);
  });
}

/**
 * @param {(settings: Record<string, string>, isTyping?: boolean) => void} change
 * @returns {void}
 */
function listenToFilters(change) {
  listenToSearch(change);
  for (const menu of document.querySelectorAll('select')) {
    menu.addEventListener('change', () => change({[menu.id]: menu.value}));
  }
  untriagedBox.addEventListener('change', () => change({untriaged: untriagedBox.checked ? '1' : ''}));
  byId('triage').hidden = !report.entries.some(({untriaged, known}) => untriaged || known);
  byId('clear').addEventListener('click', () => {
    change(Object.fromEntries(FILTER_NAMES.map((name) => [name, ''])));
    searchBox.focus();
  });
}
