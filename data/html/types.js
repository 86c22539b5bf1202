// The data that src/report/html/ writes into the page. The other scripts are joined into one
// module, so they share their top-level names; this file is not part of it.

/** @typedef {'bad'|'crash'|'notice'|'good'|'info'|'stale'|'quiet'} Tone */
/** @typedef {'pass'|'fail'|'crash'|'skip'|'absent'} Status */

/** @typedef {number[]} Row a mismatch: for each of the report's columns, a position in its strings */

/**
 * What one run says about one test.
 * @typedef {object} Result
 * @property {Row[]} [rows]
 * @property {number} [omitted] how many more mismatches it has than rows
 * @property {number} [example] which row shows best what is wrong
 * @property {number[]} [patterns] positions of titles in the strings, the most telling first
 * @property {string} [cause] an id
 * @property {string} [file]
 * @property {number} [line] where the test starts; 0 if unknown
 * @property {string} [excerpt] the log around the failure
 * @property {number} [excerptLine] the number of its first line
 * @property {string[][]} [cases] each a name, then its state or states
 * @property {string} [rerun]
 */

/**
 * Failures by one cause have one `causeNumber`, which counts from 1 in each row.
 * @typedef {Result & {status: Status, note?: string, causeNumber?: number}} MatrixCell
 */

/** @typedef {[firstRevision: number, status: Status, mismatches: number]} Stretch */

/**
 * @typedef {object} Naming
 * @property {string} name
 * @property {string} suite
 * @property {string} [device]
 * @property {string} [state] its status, or both
 * @property {string} [note]
 * @property {string} [unrun] the tests that its crash kept from running
 * @property {Record<string, string>} [facts] further columns of the table of tests
 * @property {boolean} [listed] it counts among its cause's tests; in a diff, it got worse
 * @property {string} [known] what its known issue says
 * @property {string} [link] of its known issue
 * @property {boolean} [untriaged]
 * @property {Stretch[]} [stretches] in a history
 * @property {MatrixCell[]} [cells] in a matrix, one for each side
 */

/** @typedef {Naming & Result} Entry */

/**
 * @typedef {object} Section
 * @property {string} key
 * @property {string} title
 * @property {Tone} tone
 * @property {boolean} open
 * @property {number[]} members positions among the entries
 */

/**
 * @typedef {object} Cause
 * @property {string} id
 * @property {string} title
 * @property {boolean} hasEvidence else it stands for one test, and its title is that test's words
 * @property {string} [example] the name of the test that shows it best
 * @property {string} rows the lines of expectations.csv that would make it a known issue
 */

/**
 * @typedef {{name: string, date: string, pass: number, fail: number, crash: number, skip: number,
 *     mismatches: number}} Revision
 */

/**
 * A run, or a column of a matrix, whose title is then a letter.
 * @typedef {{title: string, name: string, summary: string, facts: Record<string, string>}} Side
 */

/**
 * @typedef {object} PageReport
 * @property {'run'|'diff'|'history'|'matrix'} kind
 * @property {string} scope the options that narrow it
 * @property {Side[]} sides
 * @property {string[]} notices
 * @property {string[]} warnings
 * @property {string[]} rerun
 * @property {string[]} columns the names of a mismatch's cells
 * @property {Cause[]} causes
 * @property {string} [expectationsHeader] the line that their rows need, unless the file has it
 * @property {Revision[]} revisions oldest first
 * @property {Section[]} sections
 * @property {Entry[]} entries
 * @property {string[]} strings
 */

/**
 * An entry that the filters leave, with those of its rows that match the search.
 * @typedef {{entry: Entry, section: Section, rows: Row[]}} Hit
 */

/**
 * How the address names a row that opens.
 * @typedef {object} Place
 * @property {string} kind one of FOLD_KINDS
 * @property {string} key
 * @property {boolean} [startsOpen]
 * @property {boolean} [holdsLink] a row inside it is open, so it must be
 */

/** @typedef {Node | string | null | undefined | false} Child */
