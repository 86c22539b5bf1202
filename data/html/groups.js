// The ways to group the tests that the filters leave. Each test is shown once in each.

const FIRST_CAUSES = 15;
const MOST_CAUSE_LINKS = 3;
const FIRST_TESTS = 25;
const FIRST_TESTS_OF_CAUSE = 10;

/**
 * @param {Hit[]} hits
 * @param {{alone: boolean, underCause?: boolean}} options `alone`: nothing else is there to open
 * @returns {Child[]}
 */
function drawHits(hits, {alone, underCause = false}) {
  const startsOpen = alone && hits.length === 1;
  if (report.kind === 'history') {
    return [drawRevisionAxis(), paged(hits, (hit) => drawTimeline(hit, startsOpen), FIRST_TESTS, isLinked)];
  }
  if (report.kind === 'matrix') {
    return [drawDriverAxis(), paged(hits, (hit) => drawMatrixRow(hit, startsOpen), PAGE_SIZE, isLinked)];
  }
  return [paged(hits, (hit) => drawTest(hit, {startsOpen, underCause}),
                underCause ? FIRST_TESTS_OF_CAUSE : FIRST_TESTS, isLinked)];
}

/**
 * @param {{key: string, title: string, tone: Tone}} heading
 * @param {Hit[]} hits
 * @param {boolean} startsOpen
 * @param {boolean} alone
 * @returns {HTMLElement}
 */
function drawSection({key, title, tone}, hits, startsOpen, alone) {
  return addressedFold(
      {kind: 'section', key, startsOpen, holdsLink: hits.some(isLinked)}, `section.card.${tone}`,
      [element('h2', title), element('span.total', String(hits.length))], () => drawHits(hits, {alone}));
}

/**
 * @param {Hit[]} hits
 * @param {boolean} alone no other card is shown
 * @returns {HTMLElement[]}
 */
function drawSections(hits, alone) {
  const sections = [...groupBy(hits, ({section}) => section)];
  const sought = Boolean(setting('q').trim() || setting('show') || setting('untriaged'));
  const leads = alone && isFiltered();
  return sections.map(([section, own], index) => drawSection(
      section, own, section.open || sought || (leads && index === 0), leads && sections.length === 1));
}

/**
 * @param {Hit[]} hits of one cause
 * @returns {Child} how many of them are known issues, and where those are tracked
 */
function drawKnownShare(hits) {
  const known = hits.map(({entry}) => entry).filter((entry) => entry.known);
  if (known.length === 0) return false;
  const links = [...new Set(known.flatMap(({link}) => link || []))];
  const reasons = new Set(known.map((entry) => entry.known));
  const share = known.length < hits.length && `${known.length} of ${hits.length} tests: `;
  return element('span.known', share, reasons.size > 1 ? `${reasons.size} known issues` : known[0].known,
                 links.slice(0, MOST_CAUSE_LINKS).flatMap((link) => [' ', linkTo(link)]));
}

/**
 * @param {Cause} cause
 * @param {Hit[]} hits
 * @param {boolean} startsOpen
 * @returns {HTMLElement}
 */
function drawCause(cause, hits, startsOpen) {
  const {entry, rows} = hits.find((hit) => hit.entry.name === cause.example) ?? hits[0];
  const example = exampleOf(entry, rows);
  const suites = new Set(hits.map((hit) => hit.entry.suite));
  const where = suites.size > 1 ? `${suites.size} suites` : entry.suite;
  const summary = [
    element('b.title', cause.title),
    element('span.reach', `${counted(hits.length, 'test')} in ${where}`),
    element('code.id', cause.id),
    element('span.note', entry.name, example ? [': ', drawExample(example)] : entry.note && `: ${entry.note}`),
    drawKnownShare(hits),
  ];
  const isNew = hits.some((hit) => hit.entry.untriaged);
  return addressedFold(
      {kind: 'cause', key: cause.id, startsOpen, holdsLink: hits.some(isLinked)}, 'cause', summary,
      () => [...drawHits(hits, {alone: true, underCause: true}),
             isNew && drawRowsToPaste(cause)]);
}

/**
 * @param {Hit[]} hits all with a cause
 * @param {{key: string, title: string, tone: Tone, startsOpen: boolean, alone: boolean}} card
 * @returns {HTMLElement}
 */
function drawCauses(hits, {key, title, tone, startsOpen, alone}) {
  const hitsById = groupBy(hits, ({entry}) => entry.cause);
  const causes = report.causes.map((cause) => ({cause, own: hitsById.get(cause.id) ?? []}))
      .filter(({own}) => own.length > 0).sort((a, b) => b.own.length - a.own.length);
  /** @type {(group: {cause: Cause, own: Hit[]}) => boolean} */
  const holdsLink = ({cause, own}) => addressHas('cause', cause.id) || own.some(isLinked);
  const reach = `${counted(causes.length, 'explains', 'explain')} ${counted(hits.length, 'test')}`;
  const summary = [element('h2', title), element('span.total', reach),
                   element('span.hint', 'Shared evidence, not proof')];
  return addressedFold(
      {kind: 'section', key, startsOpen, holdsLink: causes.some(holdsLink)}, `section.card.${tone}`, summary,
      () => [paged(causes, ({cause, own}) => drawCause(cause, own, alone && causes.length === 1),
                   FIRST_CAUSES, holdsLink)]);
}

/**
 * @param {Hit} hit
 * @returns {'causes' | 'lone' | 'news' | 'standing' | 'rest'} where it goes among the causes
 */
function partOf({entry, section}) {
  const hasEvidence = causeOf(entry)?.hasEvidence;
  if (entry.listed) return hasEvidence ? 'causes' : 'lone';
  if (section.open) return 'news';
  return hasEvidence ? 'standing' : 'rest';
}

/**
 * What has no cause to fix, such as a lost or a fixed test, follows in its section.
 * @param {Hit[]} hits
 * @returns {Child[]}
 */
function drawByCause(hits) {
  const parts = groupBy(hits, partOf);
  const alone = parts.size === 1;
  const [causes, lone, standing] = [parts.get('causes'), parts.get('lone'), parts.get('standing')];
  /** @type {(own: Hit[]) => Tone} */
  const toneOf = (own) => own.some(({entry}) => entry.untriaged) ? 'bad' : 'notice';
  const news = groupBy(parts.get('news') ?? [], ({section}) => section.tone === 'bad');
  return [
    causes && drawCauses(causes, {key: 'causes', title: 'Causes', tone: toneOf(causes), startsOpen: true,
                                  alone: !lone}),
    ...drawSections(news.get(true) ?? [], alone),
    lone && drawSection({key: 'lone', title: 'No evidence of a cause', tone: toneOf(lone)}, lone, true,
                        alone && isFiltered()),
    ...drawSections(news.get(false) ?? [], alone),
    standing && drawCauses(standing, {key: 'standing', title: 'Causes of standing failures', tone: 'stale',
                                      startsOpen: isFiltered() || !(causes || lone), alone}),
    ...drawSections(parts.get('rest') ?? [], alone),
  ];
}

/**
 * @param {string} suite
 * @param {Hit[]} hits
 * @param {boolean} startsOpen
 * @returns {HTMLElement}
 */
function drawSuite(suite, hits, startsOpen) {
  const parts = [...groupBy(hits, ({section}) => section)];
  const segments = parts.map(([{tone}, own]) => {
    const segment = element(`i.${tone}`);
    segment.style.flexGrow = String(own.length);
    return segment;
  });
  const words = parts.map(([{title}, own]) => `${title} ${own.length}`).join(' · ');
  return addressedFold(
      {kind: 'group', key: suite, startsOpen, holdsLink: hits.some(isLinked)}, 'suite',
      [element('b.title', suite), element('span.bar', segments), element('span.note', words)],
      () => drawHits(hits, {alone: true}));
}

/**
 * @param {Hit[]} hits in the order of their sections
 * @returns {HTMLElement[]} the suites with the most pressing tests first
 */
function drawBySuite(hits) {
  const suites = [...groupBy(hits, ({entry}) => entry.suite)].map(([suite, own]) => ({
    suite, own, rank: report.sections.indexOf(own[0].section),
    pressing: own.filter(({section}) => section === own[0].section && section.open).length,
  })).sort((a, b) => a.rank - b.rank || b.pressing - a.pressing);
  return [element('div.card.suites', paged(
      suites, ({suite, own}) => drawSuite(suite, own, suites.length === 1), 2 * PAGE_SIZE,
      ({suite, own}) => addressHas('group', suite) || own.some(isLinked)))];
}

/** @returns {{key: string, label: string, draw: (hits: Hit[]) => Child[]}[]} the default first */
function groupings() {
  const key = {run: 'status', diff: 'change', history: 'trend', matrix: 'spread'}[report.kind];
  const hasCauses = report.entries.some((entry) => causeOf(entry)?.hasEvidence);
  return [...(hasCauses ? [{key: 'cause', label: 'By cause', draw: drawByCause}] : []),
          {key, label: `By ${key}`, draw: (hits) => drawSections(hits, true)},
          {key: 'suite', label: 'By suite', draw: drawBySuite}];
}
