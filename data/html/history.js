// The trend of failures and the heat map. Each colour is one path, so a drawing has the same few
// nodes however many revisions it spans.

/** @type {[string, string][]} in the order of drawing, so that nothing covers a failure */
const HEAT = [['absent', 'absent'], ['skip', 'skip'], ['pass', 'pass'], ['fail', 'fail'],
              ['fail10', '10+ mismatches'], ['fail100', '100+'], ['crash', 'crash']];
const MOST_SEPARATE_REVISIONS = 60;

/** @typedef {{revisions: Revision[], from: number}} View the revisions from `from` on are drawn */
/** @typedef {{first: number, end: number, status: Status, mismatches: number}} Spell */

/**
 * @param {View} view
 * @param {number} height
 * @param {[string, string][]} paths a class and an outline, in which x counts revisions
 * @returns {SVGElement}
 */
function drawing({revisions, from}, height, paths) {
  const namespace = 'http://www.w3.org/2000/svg';
  const count = revisions.length - from;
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
 * @param {View} view
 * @returns {number}
 */
function revisionUnder(event, {revisions, from}) {
  const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  const share = Math.max(0, (event.clientX - box.left) / box.width);
  return Math.min(revisions.length - 1, from + Math.floor(share * (revisions.length - from)));
}

/**
 * @param {View} view
 * @returns {HTMLElement} the names of all revisions if they are few, else of some
 */
function drawAxis({revisions, from}) {
  const shown = revisions.slice(from);
  const few = shown.length <= 8;
  const named = few ? shown : [0, 0.25, 0.5, 0.75, 1].map(
      (share) => shown[Math.round(share * (shown.length - 1))]);
  return element(few ? 'div.axis' : 'div.axis.sampled', named.map(({name}) => element('span', name)));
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
 * @param {View} view
 * @returns {HTMLElement}
 */
function drawTrend(view) {
  const {revisions, from} = view;
  const shown = revisions.slice(from);
  const most = shown.reduce((peak, {fail, crash}) => Math.max(peak, fail + crash), 1);
  const step = 10 ** Math.floor(Math.log10(most));
  const top = (Math.floor(most / step) + 1) * step;
  // The outline closes outside the drawing, so that only its upper edge shows as a line.
  /** @type {(height: (revision: Revision) => number) => string} */
  const area = (height) =>
      `M${from - 1} ${2 * top}${shown.map((revision, index) =>
        `V${top - height(revision)}H${from + index + 1}`).join('')}h1V${2 * top}z`;
  const cursor = element('i.cursor');
  const readout = element('p.readout');
  const plot = element('div.plot', drawing(view, top, [
    ['fail', area(({fail, crash}) => fail + crash)], ['crash', area(({crash}) => crash)]]), cursor);
  withAttributes(plot, {tabindex: 0, role: 'slider', 'aria-label': 'Revision', 'aria-valuemin': 0,
                        'aria-valuemax': shown.length - 1});
  let at = 0;
  /** @type {(index: number) => void} */
  const point = (index) => {
    at = index;
    readout.textContent = printable(describeRevision(shown[at]));
    cursor.style.left = `${100 * (at + 0.5) / shown.length}%`;
    withAttributes(plot, {'aria-valuenow': at, 'aria-valuetext': readout.textContent});
  };
  plot.addEventListener('pointermove', (event) => point(revisionUnder(event, view) - from));
  plot.addEventListener('keydown', (event) => point(steppedBy(event, at, shown.length)));
  point(shown.length - 1);
  return element('section.card',
      element('div.caption', element('h2', 'Failing tests by revision'),
              legend([['fail', 'fail'], ['crash', 'crash']])),
      element('div.trend', element('div.scale', element('span', String(top)), element('span', '0')),
              plot, drawAxis(view)),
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
 * @param {View} view
 * @returns {HTMLElement}
 */
function drawStrip(spells, view) {
  const visible = spells.filter(({end}) => end > view.from);
  const strip = element('span.strip', drawing(view, 1, HEAT.map(([heat]) => [heat,
    visible.filter((spell) => heatOf(spell) === heat)
        .map(({first, end}) => `M${first} 0H${end}v1H${first}z`).join('')])));
  strip.addEventListener('pointermove', (event) => {
    const at = revisionUnder(event, view);
    const {status, mismatches} = spells.filter(({end}) => end > at)[0];
    const count = mismatches ? `, ${counted(mismatches, 'mismatch', 'mismatches')}` : '';
    withAttributes(strip, {title: `${view.revisions[at].name}: ${status}${count}`});
  });
  return strip;
}

/**
 * One row of the heat map, which opens to the same in words, newest first.
 * @param {Timeline} timeline
 * @param {View} view
 * @returns {HTMLElement}
 */
function drawTimeline(timeline, view) {
  const {revisions} = view;
  const spells = timeline.stretches.map(([first, status, mismatches], index, all) =>
      ({first, end: all[index + 1]?.[0] ?? revisions.length, status, mismatches}));
  const summary = [element('span', entryName(timeline), element('span.note', timeline.note)),
                   drawStrip(spells, view)];
  return fold('timeline', summary, () => [pagedTable(
      ['From', 'Through', 'Status', 'Mismatches'],
      spells.map(({first, end, status, mismatches}) =>
          [revisions[first].name, revisions[end - 1].name, status, String(mismatches)]).reverse())]);
}
