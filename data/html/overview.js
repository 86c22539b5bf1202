// What stands around the list of tests: facts, the chart of suites, warnings and rerun commands.

/** @type {Record<string, [Tone, string][]>} the chart's colours, the most pressing first */
const SERIES = {
  run: [['crash', 'crashed'], ['bad', 'failed'], ['notice', 'with mismatches'], ['good', 'passed'],
        ['quiet', 'skipped']],
  diff: [['bad', 'failing the gate'], ['notice', 'worth a look'], ['good', 'improved'],
         ['info', 'added or removed'], ['crash', 'still crashing'], ['stale', 'still failing'],
         ['quiet', 'unchanged']],
};
const FACTS = [['device', 'Device'], ['driver_version', 'Driver'], ['revision', 'Revision'],
               ['cts_version', 'CTS']];
const MOST_OPEN_WARNINGS = 3;

/**
 * @param {PageReport} report
 * @returns {HTMLElement[]}
 */
function drawFacts(report) {
  return definitions(FACTS.map(([key, label]) => {
    const values = report.runs.map((run) => run[key]);
    const distinct = new Set(values.map((value) => value ?? 'unknown'));
    return [label, values.some(Boolean) && [...distinct].join(' → ')];
  }));
}

/**
 * @param {PageReport} report
 * @returns {[string, number[]][]} each suite with its count per series, the most pressing first
 */
function suiteCounts(report) {
  const series = SERIES[report.kind];
  /** @type {Map<string, number[]>} */
  const suites = new Map();
  for (const {tone, entries} of report.sections) {
    const index = series.findIndex(([colour]) => colour === tone);
    for (const {suite} of entries) {
      const counts = suites.get(suite) ?? series.map(() => 0);
      counts[index]++;
      suites.set(suite, counts);
    }
  }
  return [...suites].sort(([nameA, a], [nameB, b]) => {
    const lead = a.findIndex(Boolean);
    const calm = series[lead][0] === (report.kind === 'run' ? 'good' : 'quiet');
    return lead - b.findIndex(Boolean) || (calm ? 0 : b[lead] - a[lead]) || (nameA < nameB ? -1 : 1);
  });
}

/**
 * @param {string} suite
 * @param {number[]} counts
 * @param {[Tone, string][]} series
 * @returns {HTMLElement}
 */
function drawSuiteBar(suite, counts, series) {
  const parts = series.map(([tone, label], index) => ({tone, label, count: counts[index]}))
      .filter(({count}) => count > 0);
  const segments = parts.map(({tone, count}) => {
    const segment = element(`i.${tone}`);
    segment.style.flexGrow = String(count);
    return segment;
  });
  const total = counts.reduce((sum, count) => sum + count);
  const lead = parts[0].tone !== 'quiet' && parts[0];
  const words = `${suite}: ${parts.map(({label, count}) => `${count} ${label}`).join(', ')}`;
  const button = element('button.suite', element('span.name', suite), element('span.bar', segments),
      element('span.share', lead && element(`b.${lead.tone}`, String(lead.count)),
              `${lead ? ' / ' : ''}${total}`));
  return Object.assign(withAttributes(button, {title: words, 'aria-label': words}), {value: suite});
}

/**
 * @param {PageReport} report
 * @param {(suite: string) => void} choose
 * @returns {HTMLElement}
 */
function drawSuiteChart(report, choose) {
  const series = SERIES[report.kind];
  const bars = suiteCounts(report).map(([suite, counts]) => {
    const bar = drawSuiteBar(suite, counts, series);
    bar.addEventListener('click', () => choose(suite));
    bar.tabIndex = -1;
    return bar;
  });
  // The chart is one stop of the Tab key; the arrow keys move within it.
  const chart = element(bars.length > 3 ? 'div.suites.many' : 'div.suites', bars);
  bars[0]?.removeAttribute('tabindex');
  chart.addEventListener('keydown', (event) => {
    const at = bars.findIndex((bar) => bar === event.target);
    bars[steppedBy(event, at, bars.length)].focus();
  });
  const used = series.filter(([tone]) => report.sections.some((section) => section.tone === tone));
  return element('section.card', element('div.caption', element('h2', 'Tests by suite'), legend(used)),
                 chart);
}

/**
 * @param {string[]} warnings
 * @returns {HTMLElement}
 */
function drawWarnings(warnings) {
  return fold('warnings.card.notice', [element('h2', counted(warnings.length, 'warning'))],
              () => [paged(warnings, (warning) => element('p', warning))],
              warnings.length <= MOST_OPEN_WARNINGS);
}

/**
 * @param {string[]} commands
 * @returns {HTMLElement}
 */
function drawRerun(commands) {
  return element('section.card',
                 element('div.caption', element('h2', 'Rerun what fails the gate'),
                         element('span.faint', 'A click selects a command')),
                 commands.map((command) => element('pre.command', command)));
}
