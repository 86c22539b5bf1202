// Shortcuts. Every control also works with Tab, Enter and Space alone.

/** @returns {HTMLElement[]} the rows that the arrow keys move between */
function visibleRows() {
  return findAll(byId('results'), 'summary, .more');
}

/**
 * @param {number} step
 * @returns {void}
 */
function moveFocus(step) {
  const rows = visibleRows();
  const focused = document.activeElement;
  const current = focused?.closest('.more') ?? focused?.closest('details')?.firstElementChild;
  const at = rows.findIndex((row) => row === current);
  const next = at + step < 0 && at >= 0 ? byId('search') : rows[Math.max(0, at + step)];
  next?.focus({preventScroll: true});
  next?.scrollIntoView({block: 'nearest'});
}

/**
 * Right opens a row, then enters it; Left closes a row, then leaves it.
 * @param {HTMLElement} summary
 * @param {boolean} inwards
 * @returns {void}
 */
function stepThroughFold(summary, inwards) {
  const row = /** @type {HTMLDetailsElement} */ (summary.parentElement);
  if (row.open !== inwards) {
    row.open = inwards;
  } else if (inwards) {
    moveFocus(1);
  } else {
    row.parentElement?.closest('details')?.querySelector('summary')?.focus();
  }
}

/**
 * @param {string} key
 * @param {HTMLElement} target
 * @returns {boolean} whether the key means something here
 */
function handleKey(key, target) {
  const onRow = target.matches('#results :is(summary, .more)');
  if (key === '/') {
    byId('search').focus();
  } else if (key === 'j' || (onRow && key === 'ArrowDown')) {
    moveFocus(1);
  } else if (key === 'k' || (onRow && key === 'ArrowUp')) {
    moveFocus(-1);
  } else if (target.matches('summary') && (key === 'ArrowRight' || key === 'ArrowLeft')) {
    stepThroughFold(target, key === 'ArrowRight');
  } else if (key === 'c') {
    const test = target.closest('details:has(> .body > .copyable)');
    if (test) findAll(test, '.copy')[0].click();
  } else {
    return false;
  }
  return true;
}

/** @returns {void} */
function listenToKeys() {
  document.addEventListener('keydown', (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const isTyping = target.matches('#search') || (target.matches('select') && event.key !== '/');
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (handleKey(event.key, target)) event.preventDefault();
  });
}
