// Controls that several views share. Whatever can be long is drawn on demand.

const PAGE_SIZE = 50;
const COPIED_MS = 1500;

/**
 * A disclosure whose body exists only while it is open.
 * @param {string} classes
 * @param {Child[]} summary
 * @param {() => Child[]} body
 * @param {boolean} [open]
 * @param {(open: boolean) => void} [onToggle] is called while the body exists
 * @returns {HTMLElement}
 */
function fold(classes, summary, body, open = false, onToggle = undefined) {
  const node = /** @type {HTMLDetailsElement} */ (
      element(`details.${classes}`, element('summary', summary), open && element('div.body', body())));
  node.open = open;
  let wasOpen = open;
  node.addEventListener('toggle', () => {
    if (node.open === wasOpen) return;
    wasOpen = node.open;
    onToggle?.(node.open);
    if (node.open) {
      node.append(element('div.body', body()));
    } else {
      node.lastElementChild?.remove();
    }
  });
  return node;
}

/**
 * A list that draws its first items, and further ones at the press of a button.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 * @param {number} firstPage
 * @param {(item: T) => boolean} [isPinned] such an item is drawn at once, however far down it is
 * @returns {HTMLElement}
 */
function paged(items, draw, firstPage, isPinned = () => false) {
  const more = element('button.more');
  const list = element('div.list');
  /** @type {HTMLElement[]} has holes where an item is not drawn yet */
  const nodes = [];
  let shown = 0;
  /** @type {(count: number) => void} */
  const extend = (count) => {
    const end = Math.min(items.length, shown + count);
    for (; shown < end; shown++) nodes[shown] ??= draw(items[shown]);
    const drawn = nodes.filter(Boolean);
    const left = items.length - drawn.length;
    more.textContent = left > PAGE_SIZE ? `Show ${PAGE_SIZE} more of ${left}` : `Show ${left} more`;
    list.replaceChildren(...drawn, ...(left > 0 ? [more] : []));
  };
  more.addEventListener('click', () => {
    // The keyboard carries on from the first new item, also when the button is gone.
    const next = shown;
    extend(PAGE_SIZE);
    (nodes[next].querySelector('summary') ?? withAttributes(nodes[next], {tabindex: -1})).focus();
  });
  items.forEach((item, index) => {
    if (isPinned(item)) nodes[index] = draw(item);
  });
  extend(firstPage);
  return list;
}

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 * @param {number} [firstPage]
 * @returns {HTMLElement}
 */
function pagedTable(headings, rows, firstPage = 10) {
  /** @type {(cells: string[], role: string) => HTMLElement} */
  const line = (cells, role) => withAttributes(
      element(`div.line.${role}`, cells.map((cell) => withAttributes(element('span', cell), {role}))),
      {role: 'row'});
  const table = element('div.table', line(headings, 'columnheader'),
                        paged(rows, (row) => line(row, 'cell'), firstPage));
  return withAttributes(table, {role: 'table'});
}

/**
 * @param {[string, Child][]} pairs those without a value are left out
 * @returns {HTMLElement}
 */
function definitions(pairs) {
  return element('dl', pairs.filter(([, value]) => value)
      .map(([label, value]) => element('div', element('dt', label), element('dd', value))));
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
 * @param {string} label
 * @param {string} text
 * @returns {HTMLElement} the text, with a button that copies it
 */
function copyable(label, text) {
  const code = element('code', text);
  const button = withAttributes(element('button.copy', 'Copy'), {'aria-live': 'polite'});
  button.addEventListener('click', () => {
    // navigator.clipboard does not exist on plain http, which is how many CI servers show artifacts.
    getSelection()?.selectAllChildren(code);
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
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
