// The view lives in the URL's fragment, so that Back and reload work and a link opens the same view:
// #q=uchar&cause=7c1e94a2&test=api/sampler&more=60:cause:7c1e94a2&at=test:api/sampler&y=240
//
// It has the settings of the toolbar, then what is read off the page after each step: the rows that
// are not as they start out, the lists that were made longer, and the position. The position is a
// row and its distance from the window's top, which holds in a window of another size too.
//
// A fragment is input: its values are only ever compared with the report's, or shown as text.

const FOLD_KINDS = ['card', 'section', 'group', 'revision', 'cause', 'test', 'driver', 'cases', 'pattern',
                    'mismatch'];
const LAYOUT_NAMES = [...FOLD_KINDS, 'shut', 'more'];
/** Browsers refuse a page that changes its address many times a second. */
const SCROLL_REST_MS = 200;

let address = new URLSearchParams();
let pendingPosition = 0;

/** @returns {void} */
function readAddress() {
  address = new URLSearchParams(location.hash.slice(1));
}

/**
 * @param {URLSearchParams | string[][]} pairs
 * @returns {string}
 */
function fragmentOf(pairs) {
  return `#${String(new URLSearchParams(pairs)).replace(/%2F|%3A|%40/g, decodeURIComponent)}`;
}

/**
 * @param {string} name
 * @returns {string}
 */
function setting(name) {
  return address.get(name) ?? '';
}

/**
 * @param {Record<string, string>} settings an empty value removes one
 * @returns {void}
 */
function applySettings(settings) {
  for (const [name, value] of Object.entries(settings)) {
    if (value) {
      address.set(name, value);
    } else {
      address.delete(name);
    }
  }
}

/** @returns {void} */
function forgetLayout() {
  for (const name of [...LAYOUT_NAMES, 'at', 'y']) address.delete(name);
}

/**
 * @param {{kind?: string, key?: string}} place
 * @returns {string}
 */
function idOf({kind, key}) {
  return `${kind}:${key}`;
}

/**
 * @param {string} kind
 * @param {string} key
 * @returns {boolean} the address needs this row to be drawn
 */
function isAddressed(kind, key) {
  return address.getAll(kind).includes(key) || setting('at') === idOf({kind, key});
}

/**
 * @param {Place} place
 * @returns {boolean}
 */
function opensAt(place) {
  const {kind, key, startsOpen = false, holdsLink} = place;
  return holdsLink || address.getAll(kind).includes(key) ||
      (startsOpen && !address.getAll('shut').includes(idOf(place)));
}

/**
 * @param {string} list
 * @returns {number} how many of its items the address asks for; 0 if it does not say
 */
function lengthOf(list) {
  const own = address.getAll('more').find((value) => value.replace(/^\d+:/, '') === list);
  return parseInt(own ?? '') || 0;
}

/** @returns {void} */
function noteLayout() {
  forgetLayout();
  for (const node of findAll(document, 'details')) {
    const {kind = '', key = '', startsOpen} = node.dataset;
    if (hasBody(node) && !startsOpen) address.append(kind, key);
    if (!hasBody(node) && startsOpen) address.append('shut', idOf(node.dataset));
  }
  for (const {dataset} of findAll(document, '[data-length]')) {
    address.append('more', `${dataset.length}:${dataset.list}`);
  }
}

/**
 * @param {Element} node
 * @returns {number}
 */
function topOf(node) {
  return Math.round(node.getBoundingClientRect().top);
}

/** @returns {HTMLElement | undefined} the row that the reader is at; none at the top of the page */
function currentRow() {
  /** @type {(row: Element) => boolean} */
  const isOnScreen = (row) => topOf(row) >= 0 && topOf(row) < innerHeight;
  const focused = document.activeElement?.closest('details');
  if (focused && isOnScreen(focused)) return focused;
  if (scrollY === 0) return undefined;
  const rows = findAll(document, 'details');
  return rows.find(isOnScreen) ?? rows.filter((row) => topOf(row) < 0).at(-1);
}

/**
 * Makes the address say what the page shows.
 * @param {'push' | 'replace'} how only a push is a step for Back
 * @param {unknown} [state] to keep with the step
 * @returns {void}
 */
function writeAddress(how, state = how === 'push' ? null : history.state) {
  clearTimeout(pendingPosition);
  pendingPosition = 0;
  noteLayout();
  const row = currentRow();
  if (row) address.set('at', idOf(row.dataset));
  if (String(address) || scrollY > 0) address.set('y', String(row ? topOf(row) : -Math.round(scrollY)));
  history[`${how}State`](state, '', fragmentOf(address));
}

/** @returns {void} */
function writeAddressSoon() {
  clearTimeout(pendingPosition);
  pendingPosition = setTimeout(() => writeAddress('replace'), SCROLL_REST_MS);
}

/**
 * Call it before the page changes, so that Back returns to where the reader was.
 * @returns {void}
 */
function leaveAddress() {
  if (pendingPosition) writeAddress('replace');
}

/**
 * @param {string} id
 * @returns {HTMLElement | undefined}
 */
function rowWith(id) {
  return findAll(document, 'details').find(({dataset}) => idOf(dataset) === id);
}

/** @returns {boolean} whether the address has a position that this page has too */
function restorePosition() {
  const row = rowWith(setting('at'));
  const y = parseInt(setting('y'));
  if (Number.isNaN(y) || (setting('at') && !row)) return false;
  row?.querySelector('summary')?.focus({preventScroll: true});
  scrollBy(0, topOf(row ?? document.documentElement) - (y < innerHeight ? y : innerHeight / 2));
  return true;
}

/** @returns {Place[]} the rows that the address opens */
function linkedPlaces() {
  return [...address].filter(([kind]) => FOLD_KINDS.includes(kind)).map(([kind, key]) => ({kind, key}));
}

/**
 * A link that was typed has no position, so it leads to the last row that it names.
 * @returns {void}
 */
function revealLinked() {
  const row = linkedPlaces().map((place) => rowWith(idOf(place))).filter(Boolean).at(-1);
  if (!row) return;
  if (topOf(row) < 0 || row.getBoundingClientRect().bottom > innerHeight) row.scrollIntoView();
  row.querySelector('summary')?.focus({preventScroll: true});
}

/**
 * @param {() => void} draw shows what the address says
 * @returns {void}
 */
function followAddress(draw) {
  const follow = () => {
    clearTimeout(pendingPosition);
    pendingPosition = 0;
    readAddress();
    draw();
  };
  // The browser would scroll before the rows are drawn.
  history.scrollRestoration = 'manual';
  addEventListener('popstate', follow);
  addEventListener('scroll', writeAddressSoon);
  addEventListener('click', leaveAddress, {capture: true});
  follow();
  addEventListener('focusin', writeAddressSoon);
}
