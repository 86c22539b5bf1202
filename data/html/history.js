// The tests of a history: a strip of colours for each, and what changed in each revision.

/** @type {[string, string][]} in the order of drawing, so that nothing covers a failure */
const HEAT = [['absent', 'absent'], ['skip', 'skip'], ['pass', 'pass'], ['fail', 'fail'],
              ['fail10', '10+ mismatches'], ['fail100', '100+'], ['crash', 'crash']];
const TURNS = /** @type {const} */ (
    [{key: 'broke', title: 'Broke', tone: 'bad'}, {key: 'fixed', title: 'Fixed', tone: 'good'}]);

/** @typedef {{first: number, end: number, status: Status, mismatches: number}} Stretch */

/**
 * @param {Entry} entry
 * @returns {Stretch[]} in each, its status and its number of mismatches stay the same
 */
function stretchesOf({stretches = []}) {
  return stretches.map(([first, status, mismatches], at) =>
      ({first, end: stretches[at + 1]?.[0] ?? report.revisions.length, status, mismatches}));
}

/**
 * @param {Entry} entry
 * @returns {string[]} the names of the revisions in which it fails
 */
function failingRevisionsOf(entry) {
  return stretchesOf(entry).filter(isFailing)
      .flatMap(({first, end}) => report.revisions.slice(first, end).map(({name}) => name));
}

/**
 * @param {Entry} entry
 * @returns {string[]} the lengths of the ranges in which it fails or changes
 */
function rangesOf(entry) {
  const latest = stretchesOf(entry).at(-1);
  return offeredRanges().filter(
      (count) => latest && (isFailing(latest) || latest.first >= report.revisions.length - count)).map(String);
}

/**
 * @param {Stretch} stretch
 * @returns {string}
 */
function heatOf({status, mismatches}) {
  if (status !== 'fail' || mismatches < 10) return status;
  return mismatches < 100 ? 'fail10' : 'fail100';
}

/**
 * @param {Stretch[]} stretches
 * @returns {HTMLElement}
 */
function drawStrip(stretches) {
  const from = firstShown();
  const visible = stretches.filter(({end}) => end > from);
  const strip = element('span.strip', drawing(1, HEAT.map(([heat]) => [heat,
    visible.filter((stretch) => heatOf(stretch) === heat)
        .map(({first, end}) => `M${first} 0H${end}v1H${first}z`).join('')])));
  strip.addEventListener('pointermove', (event) => {
    const at = revisionUnder(event);
    const {status, mismatches} = stretches.filter(({end}) => end > at)[0];
    const count = mismatches ? `, ${counted(mismatches, 'mismatch', 'mismatches')}` : '';
    withAttributes(strip, {title: `${report.revisions[at].name}: ${status}${count}`});
  });
  return strip;
}

/**
 * @param {Entry} entry
 * @returns {string[][]} a line for as long as its status stays the same, the newest first
 */
function courseOf(entry) {
  /** @type {Stretch[][]} */
  const lines = [];
  for (const stretch of stretchesOf(entry)) {
    if (lines[0]?.[0].status !== stretch.status) lines.unshift([]);
    lines[0].push(stretch);
  }
  return lines.map((stretches) => {
    const counts = stretches.map(({mismatches}) => mismatches);
    return [report.revisions[stretches[0].first].name, report.revisions[stretches[stretches.length - 1].end - 1].name,
            stretches[0].status, [...new Set([Math.min(...counts), Math.max(...counts)])].join(' to ')];
  });
}

/**
 * One row of the heat map, which opens to the same in words.
 * @param {Hit} hit
 * @param {boolean} startsOpen
 * @returns {HTMLElement}
 */
function drawTimeline({entry, key}, startsOpen) {
  const place = {kind: 'test', key, startsOpen};
  const summary = [element('span', entryName(entry), element('span.note', entry.note)), drawStrip(stretchesOf(entry))];
  return fold(place, 'timeline', summary,
              () => [pagedTable(idOf(place), ['From', 'Through', 'Status', 'Mismatches'], courseOf(entry))]);
}

/**
 * @param {Entry} entry
 * @returns {string[]}
 */
function wordsOfTimeline(entry) {
  return courseOf(entry).flat();
}

/**
 * @param {Hit[]} hits
 * @returns {Child[]} the newest revision first, each with the tests that broke and were fixed in it
 */
function drawByRevision(hits) {
  const hitsByEntry = groupBy(hits, ({entry}) => entry);
  const revisions = report.revisions.slice(firstShown()).reverse().map((revision) => ({
    revision,
    parts: TURNS.map((turn) => {
      const own = revision[turn.key].flatMap((at) => hitsByEntry.get(report.entries[at]) ?? []);
      return {...turn, own, count: own.length};
    }).filter(({count}) => count > 0),
  })).filter(({parts}) => parts.length > 0);
  if (revisions.length === 0) return [element('p.card.nothing', 'None of these tests broke or was fixed.')];
  const most = Math.max(...revisions.map(({parts}) => totalOf(parts)));
  return [element('div.card.suites', paged('revisions', revisions, ({revision: {name, date}, parts}) => {
    const summary = [element('span', element('b.title', name), ' ', element('span.date.faint', date.slice(0, 10))),
                     ...drawShares(parts, most)];
    return fold({kind: 'revision', key: name, startsOpen: revisions.length === 1}, 'suite', summary, () => parts.map(
        (part) => drawSection({...part, key: `${part.key}:${name}`},
                              part.own.map((hit) => ({...hit, key: `${hit.key}:${name}`})), true, false)));
  }, PAGE_SIZE, ({revision}) => isAddressed('revision', revision.name)))];
}
