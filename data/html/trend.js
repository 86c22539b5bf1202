// The trend of failures, and what it shares with the heat map. Each colour is one path, so a drawing
// has the same few nodes however many revisions it spans.

const MOST_SEPARATE_REVISIONS = 60;
const MOST_NAMED_REVISIONS = 8;
const LONGEST_LABEL = 10;
const RANGES = [100, 25];

/** @returns {number[]} */
function offeredRanges() {
  return RANGES.filter((count) => count < report.revisions.length);
}

/** @returns {number} the first revision that is drawn */
function firstShown() {
  const range = offeredRanges().find((count) => String(count) === setting('last'));
  return range ? report.revisions.length - range : 0;
}

/**
 * @param {number} height
 * @param {[string, string][]} paths a class and an outline, in which x counts revisions
 * @returns {SVGElement}
 */
function drawing(height, paths) {
  const from = firstShown();
  const namespace = 'http://www.w3.org/2000/svg';
  const count = report.revisions.length - from;
  const gaps = count > MOST_SEPARATE_REVISIONS ? '' :
      Array.from({length: count - 1}, (_, index) => `M${from + index + 1} 0v${height}`).join('');
  const svg = withAttributes(document.createElementNS(namespace, 'svg'), {
    viewBox: `${from} 0 ${count} ${height}`, preserveAspectRatio: 'none', 'aria-hidden': 'true'});
  for (const [colour, d] of [...paths, ['gaps', gaps]]) {
    if (d) svg.append(withAttributes(document.createElementNS(namespace, 'path'), {class: colour, d}));
  }
  return svg;
}

/**
 * @param {PointerEvent} event on an element that a drawing fills
 * @returns {number}
 */
function revisionUnder(event) {
  const [from, end] = [firstShown(), report.revisions.length];
  const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  const share = Math.max(0, (event.clientX - box.left) / box.width);
  return Math.min(end - 1, from + Math.floor(share * (end - from)));
}

/**
 * @param {string[]} names no two alike
 * @returns {string[]} long ones without the start that all share, and cut once they differ
 */
function labelsOf(names) {
  if (names.every(({length}) => length <= LONGEST_LABEL)) return names;
  const shared = Math.min(...names.map((name) => sharedEnds([...name], [...names[0]], (a, b) => a === b)[0]));
  // A number or a word is not cut in two.
  const start = [...names[0]].slice(0, Math.min(shared, ...names.map((name) => [...name].length - 1))).join('')
      .replace(/[\p{L}\d]*$/u, '');
  const rests = names.map((name) => [...name.slice(start.length)]);
  let length = LONGEST_LABEL;
  const cut = () => rests.map((rest) => rest.slice(0, length).join('') + (rest.length > length ? '…' : ''));
  while (new Set(cut()).size < new Set(names).size) length++;
  return cut().map((label) => start ? `…${label}` : label);
}

/** @returns {HTMLElement} the names of all revisions if they are few, else of some */
function drawRevisionAxis() {
  const shown = report.revisions.slice(firstShown()).map(({name}) => name);
  const few = shown.length <= MOST_NAMED_REVISIONS;
  const names = few ? shown : [0, 0.25, 0.5, 0.75, 1].map((share) => shown[Math.round(share * (shown.length - 1))]);
  return element(few ? 'div.axis' : 'div.axis.sampled',
                 labelsOf(names).map((label, at) => withAttributes(element('span', label), {title: names[at]})));
}

/**
 * @param {Revision} revision
 * @returns {Child[]} its numbers, which are links to their tests
 */
function describeRevision({name, date, tests, failing, crashing, mismatches, broke, fixed}) {
  const share = `${failing} of ${tests} failing`;
  const turns = [broke.length && `${broke.length} broke`, fixed.length && `${fixed.length} fixed`].filter(Boolean).join(', ');
  const last = setting('last');
  return [`${name} (${date.slice(0, 10)}): `,
          failing > 0 ? linkToView(share, {failing: name, last, point: name}) : share,
          crashing > 0 && `, ${crashing} by a crash`, `; ${counted(mismatches, 'mismatch', 'mismatches')}`,
          turns && '; ', turns && linkToView(turns, {by: 'revision', last, point: name, revision: name})];
}

/**
 * @param {number} most
 * @returns {number[]} at most five round numbers, from one that is at least `most` down to 0
 */
function ticksUpTo(most) {
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(most / 4)));
  const step = magnitude * ([1, 2, 5].find((factor) => most <= 4 * factor * magnitude) ?? 10);
  const count = Math.ceil(most / step);
  return Array.from({length: count + 1}, (_, index) => (count - index) * step);
}

/**
 * Lets a click, a tap or the arrow keys choose a revision, which `readout` then describes. A mouse
 * that passes over the plot shows the others.
 * @param {HTMLElement} plot
 * @param {HTMLElement} readout
 * @returns {void}
 */
function addCursor(plot, readout) {
  const [from, last] = [firstShown(), report.revisions.length - 1];
  const cursor = plot.appendChild(element('i.cursor'));
  const linked = report.revisions.findIndex(({name}) => name === setting('point'));
  let chosen = linked < from ? last : linked;
  /** @type {(at: number) => void} */
  const show = (at) => {
    readout.replaceChildren(element('span', describeRevision(report.revisions[at])));
    cursor.style.left = `${100 * (at - from + 0.5) / (last - from + 1)}%`;
    withAttributes(plot, {'aria-valuenow': at, 'aria-valuetext': readout.textContent ?? ''});
  };
  /** @type {(at: number) => void} */
  const choose = (at) => {
    chosen = Math.max(from, Math.min(last, at));
    show(chosen);
    applySettings({point: report.revisions[chosen].name});
    writeAddressSoon();
  };
  withAttributes(plot, {tabindex: 0, role: 'slider', 'aria-label': 'Revision', 'aria-valuemin': from,
                        'aria-valuemax': last});
  plot.addEventListener('pointermove', (event) => show(revisionUnder(event)));
  plot.addEventListener('pointerup', (event) => choose(revisionUnder(event)));
  plot.addEventListener('pointerleave', () => show(chosen));
  plot.addEventListener('keydown', (event) => {
    const target = {ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: from, End: last}[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    choose(target);
  });
  show(chosen);
}

/** @returns {HTMLElement} */
function drawTrend() {
  const from = firstShown();
  const shown = report.revisions.slice(from);
  const ticks = ticksUpTo(shown.reduce((peak, {failing}) => Math.max(peak, failing), 1));
  const [top] = ticks;
  // The outline closes outside the drawing, so that only its upper edge shows as a line.
  /** @type {(height: (revision: Revision) => number) => string} */
  const area = (height) =>
      `M${from - 1} ${2 * top}${shown.map((revision, index) =>
        `V${top - height(revision)}H${from + index + 1}`).join('')}h1V${2 * top}z`;
  const readout = element('p.readout');
  const plot = element('div.plot', drawing(top, [
    ['grid', ticks.map((tick) => `M${from} ${top - tick}h${shown.length}`).join('')],
    ['fail', area(({failing}) => failing)],
    ['crash', shown.some(({crashing}) => crashing) ? area(({crashing}) => crashing) : '']]));
  addCursor(plot, readout);
  return element('section.card.chart',
      element('div.caption', element('h2', 'Failing tests by revision'),
              legend([['fail', 'fail'], ['crash', 'crash']])),
      element('div.trend', element('span.axis-title.upright', 'Failing tests'),
              element('div.scale', ticks.map((tick) => element('span', String(tick)))),
              plot, drawRevisionAxis(), element('span.axis-title', 'Revision, oldest first')),
      readout);
}
