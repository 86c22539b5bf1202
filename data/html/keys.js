// Shortcuts. Every control also works with Tab, Enter and Space alone.

const MESSAGE_MS = 4000;

let pendingSilence = 0;

/**
 * @param {number} step
 * @returns {boolean} whether there is a row to move to
 */
function moveFocus(step) {
  const rows = findAll(byId('results'), 'summary, .more');
  const focused = document.activeElement;
  const current = focused?.closest('.more') ?? focused?.closest('details')?.firstElementChild;
  const at = rows.findIndex((row) => row === current);
  const next = rows[at < 0 ? 0 : at + step];
  next?.focus({preventScroll: true});
  next?.scrollIntoView({block: 'nearest'});
  return Boolean(next);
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
    summary.click();
  } else if (inwards) {
    moveFocus(1);
  } else {
    const outer = row.parentElement?.closest('details')?.querySelector('summary');
    outer?.focus({preventScroll: true});
    outer?.scrollIntoView({block: 'nearest'});
  }
}

/**
 * @param {...Child} children
 * @returns {void}
 */
function say(...children) {
  byId('message').replaceChildren(element('p', children));
  clearTimeout(pendingSilence);
  pendingSilence = setTimeout(() => byId('message').replaceChildren(), MESSAGE_MS);
}

/**
 * Copies the command of the row that has the focus, or else of the one test that is open.
 * @param {HTMLElement} target
 * @returns {void}
 */
function copyCommand(target) {
  const own = /** @type {HTMLElement | null} */ (target.closest('[data-command]'));
  const rows = own ? [own] : findAll(target.closest('details') ?? document, '[data-command][open]');
  const [command, other] = new Set(rows.map(({dataset}) => dataset.command));
  if (command === undefined || other !== undefined) {
    say(report.kind === 'history' ? 'A history has no commands to copy.'
        : `Move to a ${target.closest('.across') ? 'driver' : 'test'} to copy its command.`);
  } else if (command === '') {
    say('No command is known for this test.');
  } else {
    const [outcome, code] = [element('span'), element('code', command)];
    say(outcome, code);
    outcome.textContent = `${copyText(code)}: `;
    target.focus({preventScroll: true});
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
  } else if (key === 'k') {
    moveFocus(-1);
  } else if (onRow && key === 'ArrowUp') {
    if (!moveFocus(-1)) byId('search').focus();
  } else if (target.matches('summary') && (key === 'ArrowRight' || key === 'ArrowLeft')) {
    stepThroughFold(target, key === 'ArrowRight');
  } else if (key === 'c') {
    copyCommand(target);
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
  // A browser takes a row under a sticky heading to be in view.
  byId('results').addEventListener('keyup', ({key}) => {
    if (key === 'Tab') document.activeElement?.scrollIntoView({block: 'nearest'});
  });
}
