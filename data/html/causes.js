// The tests by cause. What the headline counts comes first, in cards whose totals add up to it.

const FIRST_CAUSES = 15;
const FIRST_TESTS_OF_CAUSE = 10;
const MOST_CAUSE_LINKS = 3;

/**
 * @param {Hit} hit
 * @returns {Row[]} without those that stand under another of its causes, and its own cause's first
 */
function rowsOfCause({entry: {causes = []}, rows, cause}) {
  if (!cause) return rows;
  const parts = groupBy(rows, (row) => cellOf(row, 'cause'));
  return [...parts].filter(([id]) => id === cause.id || !causes.includes(id))
      .sort(([a], [b]) => Number(b === cause.id) - Number(a === cause.id)).flatMap(([, own]) => own);
}

/**
 * A test stands under each of its causes, unless the search leaves only another one's mismatches.
 * @param {Hit[]} hits
 * @returns {Map<Cause | undefined, Hit[]>}
 */
function hitsByCause(hits) {
  return groupBy(hits.flatMap((hit) => {
    const all = causesOf(hit.entry);
    const found = all.filter(({id}) => hit.rows.some((row) => cellOf(row, 'cause') === id));
    const isNarrowed = found.length > 0 && hit.rows.length < (hit.entry.rows?.length ?? 0);
    return (isNarrowed ? found : all).map(
        (cause, at) => ({...hit, cause, key: at === 0 ? hit.key : `${hit.key}:${cause.id}`}));
  }), ({cause}) => cause);
}

/**
 * @param {Hit[]} hits
 * @returns {string}
 */
function reachOf(hits) {
  const suites = new Set(hits.map(({entry}) => entry.suite));
  return `${counted(hits.length, 'test')} in ${suites.size > 1 ? `${suites.size} suites` : hits[0].entry.suite}`;
}

/** @type {Map<Cause | undefined, string>} */
const wholeReaches = new Map();

/**
 * @param {Cause} cause
 * @returns {string} its reach in each card that has it, where nothing is filtered
 */
function wholeReachOf(cause) {
  if (wholeReaches.size === 0) {
    for (const [each, hits] of hitsByCause(ALL_HITS)) {
      wholeReaches.set(each, [...groupBy(hits, partOf).values()].map(reachOf).join(' '));
    }
  }
  return wholeReaches.get(cause) ?? '';
}

/**
 * @param {Hit[]} hits of one cause
 * @param {Hit[]} excused its other tests, which stand apart as known issues
 * @returns {Child} how many are known issues, and where those are tracked
 */
function drawKnownShare(hits, excused) {
  const known = [...hits, ...excused].map(({entry}) => entry).filter((entry) => entry.known);
  if (known.length === 0) return false;
  const links = [...new Set(known.flatMap(({link}) => link || []))];
  const reasons = new Set(known.map((entry) => entry.known));
  const share = excused.length > 0 ? `also in ${counted(excused.length, 'other test')}, as `
      : known.length < hits.length && `${known.length} of ${hits.length} tests: `;
  return element('span.known', share, reasons.size > 1 ? `${reasons.size} known issues` : known[0].known,
                 links.slice(0, MOST_CAUSE_LINKS).flatMap((link) => [' ', linkTo(link)]));
}

/** @typedef {{cause: Cause, key: string, own: Hit[], excused: Hit[]}} CauseGroup */

/**
 * @param {CauseGroup} group
 * @param {boolean} startsOpen
 * @returns {HTMLElement}
 */
function drawCause({cause, key, own, excused}, startsOpen) {
  const {entry, rows} = own.find((hit) => hit.entry.name === cause.example) ?? own[0];
  const example = exampleOf(entry, rows.filter((row) => cellOf(row, 'cause') === cause.id));
  const summary = [
    element('b.title', cause.title),
    element('span.reach', reachOf(own)),
    element('code.id', cause.id),
    element('span.note', entry.name, example ? [': ', drawExample(example)] : entry.note && `: ${entry.note}`),
    drawKnownShare(own, excused),
  ];
  const place = {kind: 'cause', key, startsOpen, holdsLink: own.some(isLinked)};
  return fold(place, 'cause', summary, () => [
    ...drawHits(idOf(place), own, true, FIRST_TESTS_OF_CAUSE),
    drawRowsToPaste('cause', own.flatMap((hit) => hit.entry.pasteByCause?.[cause.id] ?? []).join('\n')),
  ]);
}

/**
 * @param {Hit[]} hits all with a cause
 * @param {Heading & {startsOpen: boolean, alone: boolean, excused?: Hit[], taken?: Hit[]}} card
 *     `taken` are the tests of the card before it, whose causes have their ids as keys
 * @returns {HTMLElement}
 */
function drawCauses(hits, {key, title, tone, startsOpen, alone, excused = [], taken = []}) {
  const [own, others, above] = [hits, excused, taken].map(hitsByCause);
  const groups = report.causes.filter((cause) => own.has(cause)).map((cause) => ({
    cause, key: above.has(cause) ? `${cause.id}:${key}` : cause.id,
    own: own.get(cause) ?? [], excused: others.get(cause) ?? [],
  })).sort((a, b) => b.own.length - a.own.length);
  /** @type {(group: CauseGroup) => boolean} */
  const holdsLink = (group) => isAddressed('cause', group.key) || group.own.some(isLinked);
  const summary = [element('h2', title), element('span.total', String(hits.length)),
                   element('span.hint', counted(groups.length, 'cause'))];
  const place = {kind: 'section', key, startsOpen, holdsLink: groups.some(holdsLink)};
  return fold(place, `section.card.${tone}`, summary, () => [
    paged(idOf(place), groups, (group) => drawCause(group, alone && groups.length === 1), FIRST_CAUSES, holdsLink)]);
}

/**
 * @param {Hit[]} hits
 * @param {boolean} alone
 * @param {boolean} followsCauses
 * @returns {HTMLElement}
 */
function drawUnexplained(hits, alone, followsCauses) {
  const ranks = new Map(report.unexplained.map((at, rank) => [report.entries[at], rank]));
  const sorted = [...hits].sort((a, b) => (ranks.get(a.entry) ?? 0) - (ranks.get(b.entry) ?? 0));
  const place = {kind: 'section', key: 'unexplained', startsOpen: true, holdsLink: hits.some(isLinked)};
  const summary = [element('h2', 'No evidence of a cause'), element('span.total', String(hits.length))];
  const command = !isFiltered() && report.unexplainedRerun;
  return fold(place, 'section.card.bad', summary, () => [
    followsCauses && element('p.aside.advice', 'Fix the causes above first: these may pass then too.'),
    ...drawHits(idOf(place), sorted, alone, FIRST_TESTS_OF_CAUSE),
    command && element('div.paste', copyable('Rerun those of one suite', command)),
  ]);
}

/**
 * @param {Hit} hit
 * @returns {'causes' | 'unexplained' | 'counted' | 'news' | 'standing' | 'rest'} the card that it goes in
 */
function partOf({entry, section}) {
  const hasCause = causesOf(entry).length > 0;
  if (entry.listed) return hasCause ? 'causes' : 'unexplained';
  if (entry.counted) return 'counted';
  if (section.open) return 'news';
  return hasCause ? 'standing' : 'rest';
}

/**
 * What has no cause to fix, such as a lost or a fixed test, follows in its section.
 * @param {Hit[]} hits
 * @returns {Child[]}
 */
function drawByCause(hits) {
  const parts = groupBy(hits, partOf);
  const alone = parts.size === 1;
  const [causes, unexplained, standing] = [parts.get('causes'), parts.get('unexplained'), parts.get('standing')];
  const excused = hits.filter(({section}) => section.key === 'excused' || section.key === 'known');
  return [
    causes && drawCauses(causes, {key: 'causes', title: 'With a cause', tone: 'bad', startsOpen: true,
                                  alone: !unexplained, excused}),
    unexplained && drawUnexplained(unexplained, alone && isFiltered(), Boolean(causes)),
    ...drawSections(parts.get('counted') ?? [], alone),
    ...drawSections(parts.get('news') ?? [], alone),
    standing && drawCauses(standing, {key: 'standing', title: 'Standing failures with a cause', tone: 'stale',
                                      startsOpen: isFiltered() || !(causes || unexplained), alone, taken: causes}),
    ...drawSections(parts.get('rest') ?? [], alone),
  ];
}
