// The view lives in the URL's fragment, so that Back works and a link opens the same view:
// #q=uchar&suite=api&cause=7c1e94a2&test=api/get_kernel_arg_info
// A fragment is input: its values are only ever compared with the report's, or shown as text.

/** The kinds of row whose opening is part of the view. */
const FOLD_KINDS = ['section', 'group', 'cause', 'test'];

let address = new URLSearchParams();

/** @returns {void} */
function readAddress() {
  address = new URLSearchParams(location.hash.slice(1));
}

/**
 * @param {boolean} [replace] Back skips the view that is left
 * @returns {void}
 */
function writeAddress(replace = false) {
  const fragment = `#${address.toString().replaceAll('%2F', '/')}`;
  if (fragment === (location.hash || '#')) return;
  if (replace) {
    history.replaceState(null, '', fragment);
  } else {
    history.pushState(null, '', fragment);
  }
}

/**
 * @param {string} name
 * @returns {string}
 */
function setting(name) {
  return address.get(name) ?? '';
}

/**
 * Other settings give other rows, so those that were open are forgotten.
 * @param {Record<string, string>} settings an empty value removes one
 * @param {boolean} [replace]
 * @returns {void}
 */
function changeSettings(settings, replace = false) {
  for (const name of [...FOLD_KINDS, 'shut']) address.delete(name);
  for (const [name, value] of Object.entries(settings)) {
    if (value) {
      address.set(name, value);
    } else {
      address.delete(name);
    }
  }
  writeAddress(replace);
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {boolean}
 */
function addressHas(name, value) {
  return address.getAll(name).includes(value);
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {void}
 */
function addressDrop(name, value) {
  address = new URLSearchParams([...address].filter((pair) => pair[0] !== name || pair[1] !== value));
}

/**
 * @param {Hit} hit
 * @returns {boolean}
 */
function isLinked({entry}) {
  return addressHas('test', entry.name);
}

/**
 * A disclosure that the address remembers, where it differs from how the row starts out.
 * @param {Place} place
 * @param {string} classes
 * @param {Child[]} summary
 * @param {() => Child[]} body
 * @returns {HTMLElement}
 */
function addressedFold({kind, key, startsOpen, holdsLink}, classes, summary, body) {
  const shutKey = `${kind}:${key}`;
  const open = holdsLink || addressHas(kind, key) || (startsOpen && !addressHas('shut', shutKey));
  const node = fold(classes, summary, body, open, (opened) => {
    if (opened) {
      addressDrop('shut', shutKey);
      if (!startsOpen) address.append(kind, key);
    } else {
      for (const {dataset} of [node, ...findAll(node, '[data-kind]')]) {
        addressDrop(dataset.kind ?? '', dataset.key ?? '');
      }
      if (startsOpen) address.append('shut', shutKey);
    }
    writeAddress();
  });
  Object.assign(node.dataset, {kind, key});
  return node;
}

/**
 * Brings the row that was opened last into view.
 * @returns {string} what the address names but the page does not show, if anything
 */
function revealLinked() {
  const [kind, key] = [...address].filter(([name]) => FOLD_KINDS.includes(name)).at(-1) ?? [];
  if (!kind) return '';
  const row = findAll(document, '[data-kind]')
      .find(({dataset}) => dataset.kind === kind && dataset.key === key);
  if (!row) return `${kind} ${key}`;
  const {top, bottom} = row.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) row.scrollIntoView();
  row.querySelector('summary')?.focus({preventScroll: true});
  return '';
}
