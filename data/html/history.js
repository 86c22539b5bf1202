// The trend of failures and the heat map. Each colour is one path, so a drawing has the same few
// nodes however many revisions it spans.

/** @type {[string, string][]} in the order of drawing, so that nothing covers a failure */
const HEAT = [['absent', 'absent'], ['skip', 'skip'], ['pass', 'pass'], ['fail', 'fail'],
              ['fail10', '10+ mismatches'], ['fail100', '100+'], ['crash', 'crash']];
const MOST_SEPARATE_REVISIONS = 60;
const MOST_NAMED_REVISIONS = 8;
const RANGES = [100, 25];

/** @typedef {{first: number, end: number, status: Status, mismatches: number}} Spell */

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

/** @returns {HTMLElement} the names of all revisions if they are few, else of some */
function drawRevisionAxis() {
  const shown = report.revisions.slice(firstShown());
  const few = shown.length <= MOST_NAMED_REVISIONS;
  const named = few ? shown : [0, 0.25, 0.5, 0.75, 1].map(
      (share) => shown[Math.round(share * (shown.length - 1))]);
  return element(few ? 'div.axis' : 'div.axis.sampled',
                 named.map(({name}) => withAttributes(element('span', name), {title: name})));
}

/**
 * @param {Revision} revision
 * @returns {string}
 */
function describeRevision({name, date, pass, fail, crash, skip, mismatches}) {
  return `${name} (${date.slice(0, 10)}): ${fail + crash} of ` +
      `${pass + fail + crash + skip} failing${crash ? `, ${crash} by a crash` : ''}; ` +
      counted(mismatches, 'mismatch', 'mismatches');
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
 * Lets the pointer and the arrow keys choose a revision, which `readout` then describes.
 * @param {HTMLElement} plot
 * @param {HTMLElement} readout
 * @returns {void}
 */
function addCursor(plot, readout) {
  const [from, last] = [firstShown(), report.revisions.length - 1];
  const cursor = plot.appendChild(element('i.cursor'));
  let at = last;
  /** @type {(revision: number) => void} */
  const point = (revision) => {
    at = Math.max(from, Math.min(last, revision));
    readout.textContent = printable(describeRevision(report.revisions[at]));
    cursor.style.left = `${100 * (at - from + 0.5) / (last - from + 1)}%`;
    withAttributes(plot, {'aria-valuenow': at, 'aria-valuetext': readout.textContent});
  };
  withAttributes(plot, {tabindex: 0, role: 'slider', 'aria-label': 'Revision', 'aria-valuemin': from,
                        'aria-valuemax': last});
  plot.addEventListener('pointermove', (event) => point(revisionUnder(event)));
  plot.addEventListener('keydown', (event) => {
    const target = {ArrowLeft: at - 1, ArrowRight: at + 1, Home: from, End: last}[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    point(target);
  });
  point(last);
}

/** @returns {HTMLElement} */
function drawTrend() {
  const from = firstShown();
  const shown = report.revisions.slice(from);
  const ticks = ticksUpTo(shown.reduce((peak, {fail, crash}) => Math.max(peak, fail + crash), 1));
  const [top] = ticks;
  // The outline closes outside the drawing, so that only its upper edge shows as a line.
  /** @type {(height: (revision: Revision) => number) => string} */
  const area = (height) =>
      `M${from - 1} ${2 * top}${shown.map((revision, index) =>
        `V${top - height(revision)}H${from + index + 1}`).join('')}h1V${2 * top}z`;
  const readout = element('p.readout');
  const plot = element('div.plot', drawing(top, [
    ['grid', ticks.map((tick) => `M${from} ${top - tick}h${shown.length}`).join('')],
    ['fail', area(({fail, crash}) => fail + crash)],
    ['crash', shown.some(({crash}) => crash) ? area(({crash}) => crash) : '']]));
  addCursor(plot, readout);
  return element('section.card.chart',
      element('div.caption', element('h2', 'Failing tests by revision'),
              legend([['fail', 'fail'], ['crash', 'crash']])),
      element('div.trend', element('span.axis-title.upright', 'Failing tests'),
              element('div.scale', ticks.map((tick) => element('span', String(tick)))),
              plot, drawRevisionAxis(), element('span.axis-title', 'Revision, oldest first')),
      readout);
}

/**
 * @param {Spell} spell
 * @returns {string}
 */
function heatOf({status, mismatches}) {
  if (status !== 'fail' || mismatches < 10) return status;
  return mismatches < 100 ? 'fail10' : 'fail100';
}

/**
 * @param {Spell[]} spells
 * @returns {HTMLElement}
 */
function drawStrip(spells) {
  const from = firstShown();
  const visible = spells.filter(({end}) => end > from);
  const strip = element('span.strip', drawing(1, HEAT.map(([heat]) => [heat,
    visible.filter((spell) => heatOf(spell) === heat)
        .map(({first, end}) => `M${first} 0H${end}v1H${first}z`).join('')])));
  strip.addEventListener('pointermove', (event) => {
    const at = revisionUnder(event);
    const {status, mismatches} = spells.filter(({end}) => end > at)[0];
    const count = mismatches ? `, ${counted(mismatches, 'mismatch', 'mismatches')}` : '';
    withAttributes(strip, {title: `${report.revisions[at].name}: ${status}${count}`});
  });
  return strip;
}

/**
 * One row of the heat map, which opens to the same in words, newest first.
 * @param {Hit} hit
 * @param {boolean} startsOpen
 * @returns {HTMLElement}
 */
function drawTimeline({entry}, startsOpen) {
  const {revisions} = report;
  const spells = (entry.stretches ?? []).map(([first, status, mismatches], index, all) =>
      ({first, end: all[index + 1]?.[0] ?? revisions.length, status, mismatches}));
  const summary = [element('span', entryName(entry), element('span.note', entry.note)),
                   drawStrip(spells)];
  return addressedFold({kind: 'test', key: entry.name, startsOpen}, 'timeline', summary, () => [pagedTable(
      ['From', 'Through', 'Status', 'Mismatches'],
      spells.map(({first, end, status, mismatches}) =>
          [revisions[first].name, revisions[end - 1].name, status, String(mismatches)]).reverse())]);
}
