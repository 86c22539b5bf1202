// Building blocks. Text reaches the page only as text nodes, and lists are drawn on demand.

const PAGE_SIZE = 50;

/**
 * Spells out control and direction characters, which could hide or reorder what a log says.
 * @param {string} text
 * @returns {string}
 */
function printable(text) {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return code < 0xa0 ? `\\x${code.toString(16).padStart(2, '0')}`
                       : `\\u${code.toString(16).padStart(4, '0')}`;
  });
}

/**
 * @param {string} selector a tag and its classes: "span.note.faint"
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const child of children.flat()) {
    if (child) node.append(typeof child === 'string' ? printable(child) : child);
  }
  return node;
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number>} attributes
 * @returns {T}
 */
function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, printable(String(value)));
  }
  return node;
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 * @returns {string}
 */
function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * A disclosure whose body is built when it first opens.
 * @param {string} classes
 * @param {Child[]} summary
 * @param {() => Child[]} body
 * @param {boolean} [open]
 * @returns {HTMLElement}
 */
function fold(classes, summary, body, open = false) {
  const node = element(`details.${classes}`, element('summary', summary));
  const build = () => node.append(element('div.body', body()));
  if (open) {
    node.setAttribute('open', '');
    build();
  } else {
    node.addEventListener('toggle', build, {once: true});
  }
  return node;
}

/**
 * A list that draws its first items, and further ones at the press of a button.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 * @param {number} [firstPage]
 * @returns {HTMLElement}
 */
function paged(items, draw, firstPage = PAGE_SIZE) {
  const more = element('button.more');
  const list = element('div.list', more);
  let shown = 0;
  /** @type {(count: number) => HTMLElement[]} */
  const extend = (count) => {
    const added = items.slice(shown, shown + count).map((item) => draw(item));
    more.before(...added);
    shown += added.length;
    const left = items.length - shown;
    more.textContent = left > PAGE_SIZE ? `Show ${PAGE_SIZE} more of ${left}`
                                        : `Show ${left} more`;
    if (left === 0) more.remove();
    return added;
  };
  more.addEventListener('click', () => {
    // The keyboard carries on from the first new item, also when the button is gone.
    const [first] = extend(PAGE_SIZE);
    (first.querySelector('summary') ?? withAttributes(first, {tabindex: -1})).focus();
  });
  extend(firstPage);
  return list;
}

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 * @returns {HTMLElement}
 */
function pagedTable(headings, rows) {
  /** @type {(cells: string[], role: string) => HTMLElement} */
  const line = (cells, role) => withAttributes(
      element(`div.line.${role}`, cells.map((cell) => withAttributes(element('span', cell), {role}))),
      {role: 'row'});
  const table = element('div.table', line(headings, 'columnheader'),
                        paged(rows, (row) => line(row, 'cell'), 10));
  return withAttributes(table, {role: 'table'});
}

/**
 * @param {[string, Child][]} pairs those without a value are left out
 * @returns {HTMLElement[]} the children of a description list
 */
function definitions(pairs) {
  return pairs.filter(([, value]) => value)
      .map(([label, value]) => element('div', element('dt', label), element('dd', value)));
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
 * @param {Entry} entry
 * @returns {HTMLElement}
 */
function entryName(entry) {
  return element('span.name', element('span.faint', `${entry.suite}/`), entry.test);
}

/**
 * Where an arrow key, Home or End leads among `count` things. Other keys are left alone.
 * @param {KeyboardEvent} event
 * @param {number} at
 * @param {number} count
 * @returns {number}
 */
function steppedBy(event, at, count) {
  const target = {ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1,
                  Home: 0, End: count - 1}[event.key];
  if (target === undefined || event.altKey) return at;
  event.preventDefault();
  return Math.max(0, Math.min(count - 1, target));
}
