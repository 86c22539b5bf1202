// The data that src/report/html/ writes into the page. The other scripts are joined into one
// module, so they share their top-level names; this file is not part of it.

/** @typedef {'bad'|'crash'|'notice'|'good'|'info'|'stale'|'quiet'} Tone */
/** @typedef {'pass'|'fail'|'crash'|'skip'|'absent'} Status */

/**
 * A mismatch. `change` is 0 (new), 1 (gone), 2 (changed) or 3 (not compared). Everything from
 * `pattern` on is a position in the string table.
 * @typedef {[change: number, hasValues: number, line: number, pattern: number, caseName: number,
 *     subject: number, field: number, expected: number, actual: number, oldActual: number,
 *     details: number, text: number, file: number]} Row
 */

/**
 * A test of a run or a diff.
 * @typedef {object} TestEntry
 * @property {string} suite
 * @property {string} test
 * @property {string} state its status, or both
 * @property {string} note
 * @property {string} place
 * @property {string} [excuse]
 * @property {string[][]} cases each a name, then its state or states
 * @property {number} first its first row
 * @property {number} end the row after its last
 * @property {number[]} patterns titles in the string table, the most telling first
 */

/** @typedef {[firstRevision: number, status: Status, mismatches: number]} Stretch */
/** @typedef {{suite: string, test: string, note: string, stretches: Stretch[]}} Timeline */
/** @typedef {TestEntry | Timeline} Entry */
/** @typedef {{title: string, tone: Tone, open: boolean, entries: Entry[]}} Section */

/**
 * @typedef {{name: string, date: string, pass: number, fail: number, crash: number, skip: number,
 *     mismatches: number}} Revision
 */

/**
 * @typedef {object} PageReport
 * @property {'run'|'diff'|'history'} kind
 * @property {Record<string, string | null>[]} runs one, or the old and the new
 * @property {string[]} warnings
 * @property {string[]} rerun
 * @property {Revision[]} revisions oldest first
 * @property {Section[]} sections
 */

/** @typedef {{report: PageReport, rows: Row[], strings: string[]}} Data */

/**
 * An entry that a search found, with those of its mismatches that match.
 * @typedef {{entry: Entry, rows: Row[]}} Hit
 */

/** @typedef {Node | string | null | undefined | false} Child */
