// Controls that several views share. Whatever can be long is drawn on demand.

const PAGE_SIZE = 50;
const COPIED_MS = 1500;

/**
 * @param {HTMLElement} node a fold
 * @returns {boolean} unlike `open`, this changes together with the address
 */
function hasBody(node) {
  return node.childElementCount > 1;
}

/**
 * A row that opens. Its body exists only while it is open.
 * @param {Place} place
 * @param {string} classes
 * @param {Child[]} summary
 * @param {() => Child[]} body
 * @returns {HTMLElement}
 */
function fold(place, classes, summary, body) {
  const open = opensAt(place);
  const node = /** @type {HTMLDetailsElement} */ (
      element(`details.${classes}`, element('summary', summary), open && element('div.body', body())));
  node.open = open;
  Object.assign(node.dataset, {kind: place.kind, key: place.key}, place.startsOpen && {startsOpen: 'yes'});
  node.addEventListener('toggle', () => {
    if (node.open === hasBody(node)) return;
    if (node.open) {
      node.append(element('div.body', body()));
    } else {
      node.lastElementChild?.remove();
    }
    writeAddress('push');
  });
  return node;
}

/**
 * A list that draws its first items, and further ones at the press of a button.
 * @template T
 * @param {string} name in the address
 * @param {T[]} items
 * @param {(item: T, index: number) => HTMLElement} draw
 * @param {number} firstPage
 * @param {(item: T) => boolean} [isPinned] such an item is drawn at once, however far down it is
 * @returns {HTMLElement}
 */
function paged(name, items, draw, firstPage, isPinned = () => false) {
  const more = element('button.more');
  const list = element('div.list');
  /** @type {HTMLElement[]} has holes where an item is not drawn yet */
  const nodes = [];
  let shown = 0;
  /** @type {(count: number) => void} */
  const extend = (count) => {
    const end = Math.min(items.length, shown + count);
    for (; shown < end; shown++) nodes[shown] ??= draw(items[shown], shown);
    const drawn = nodes.filter(Boolean);
    const left = items.length - drawn.length;
    more.textContent = left > PAGE_SIZE ? `Show ${PAGE_SIZE} more of ${left}` : `Show ${left} more`;
    list.replaceChildren(...drawn, ...(left > 0 ? [more] : []));
    if (shown > firstPage) Object.assign(list.dataset, {list: name, length: shown});
  };
  more.addEventListener('click', () => {
    // The keyboard carries on from the first new item, also when the button is gone.
    const next = shown;
    extend(PAGE_SIZE);
    (nodes[next].querySelector('summary') ?? withAttributes(nodes[next], {tabindex: -1})).focus();
    writeAddress('push');
  });
  items.forEach((item, index) => {
    if (isPinned(item)) nodes[index] = draw(item, index);
  });
  extend(Math.max(firstPage, lengthOf(name)));
  return list;
}

/**
 * @param {string} name in the address
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {number} [firstPage]
 * @returns {HTMLElement}
 */
function pagedTable(name, headings, rows, firstPage = 10) {
  /** @type {(cells: Child[], role: string) => HTMLElement} */
  const line = (cells, role) => withAttributes(
      element(`div.line.${role}`, cells.map((cell) => withAttributes(element('span', cell), {role}))),
      {role: 'row'});
  const table = element('div.table', line(headings, 'columnheader'),
                        paged(name, rows, (row) => line(row, 'cell'), firstPage));
  return withAttributes(table, {role: 'table'});
}

/**
 * @param {[string, Child][]} pairs those without a value are left out
 * @returns {HTMLElement}
 */
function definitions(pairs) {
  return element('dl', pairs.filter(([, value]) => value)
      .map(([label, value]) => element('div', element('dt', label), ' ', element('dd', value))));
}

/**
 * @param {[string, string][]} keys a colour's class and its meaning
 * @returns {HTMLElement}
 */
function legend(keys) {
  return element('ul.legend',
                 keys.map(([colour, label]) => element('li', element(`i.${colour}`), label)));
}

/**
 * navigator.clipboard does not exist on plain http, which is how many CI servers show artifacts.
 * @param {HTMLElement} node
 * @returns {string} what became of its text
 */
function copyText(node) {
  getSelection()?.selectAllChildren(node);
  return document.execCommand('copy') ? 'Copied' : 'Selected';
}

/**
 * @param {string} label
 * @param {string} text
 * @returns {HTMLElement} the text, with a button that copies it
 */
function copyable(label, text) {
  const code = element('code', text);
  const button = withAttributes(element('button.copy', 'Copy'), {'aria-live': 'polite'});
  button.addEventListener('click', () => {
    button.textContent = copyText(code);
    setTimeout(() => { button.textContent = 'Copy'; }, COPIED_MS);
  });
  return withAttributes(element('div.copyable', label && element('span.label', label), code, button),
                        {role: 'group', 'aria-label': label || 'Command'});
}

/**
 * @param {string} url
 * @returns {HTMLElement} a link if it is http or https, else the text
 */
function linkTo(url) {
  if (!/^https?:\/\//i.test(url)) return element('span', url);
  return withAttributes(element('a', url.replace(/^https?:\/\//i, '')),
                        {href: url, target: '_blank', rel: 'noreferrer'});
}

/**
 * @param {string} text
 * @param {Record<string, string>} settings empty ones are left out
 * @returns {HTMLElement} a link to another view of this page
 */
function linkToView(text, settings) {
  return withAttributes(element('a', text), {href: fragmentOf(Object.entries(settings).filter(([, value]) => value))});
}
