// Building blocks. Text reaches the page only as text nodes.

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
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function findAll(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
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
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 * @returns {Map<K, T[]>} in the order in which the keys first occur
 */
function groupBy(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}

/**
 * @param {Entry} entry
 * @returns {HTMLElement}
 */
function entryName({name, suite}) {
  const split = name.startsWith(`${suite}/`) ? suite.length + 1 : 0;
  const words = name.slice(split).split(/(?<=_)/).flatMap((word) => [element('wbr'), word]);
  return element('span.name', element('span.faint', name.slice(0, split)), words);
}
