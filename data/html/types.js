// The data that src/view/page/ writes into the page. The other scripts are joined into one
// module, so they share their top-level names; this file is not part of it.

/** @typedef {'bad'|'crash'|'notice'|'good'|'info'|'stale'|'quiet'} Tone */
/** @typedef {'pass'|'fail'|'crash'|'skip'|'absent'} Status */

/** @typedef {number[]} Row a mismatch: for each of the report's columns, a position in its strings */

/**
 * @typedef {object} CaseList
 * @property {string} title such as "cases"; it follows their number
 * @property {boolean} [gates] these cases break a rule of the gate
 * @property {boolean} [lost] they did not run, so no mismatch tells of them
 * @property {string[][]} cases each a name, then its state or states
 */

/**
 * What one run says about one test. Here and below, what is empty, false or 0 is left out.
 * @typedef {object} Result
 * @property {Row[]} [rows]
 * @property {number} [example] which row shows best what is wrong
 * @property {number[]} [patterns] positions of titles in the strings, the most telling first
 * @property {string[]} [causes] their ids
 * @property {string} [file]
 * @property {number} [line] where the test starts
 * @property {string} [excerpt] the log around the failure
 * @property {number} [excerptLine] the number of its first line
 * @property {CaseList[]} [caseLists]
 * @property {string} [rerun]
 */

/**
 * Where a row's failures differ in cause, those that agree have one `causeNumber`.
 * @typedef {Result & {status: Status, note?: string, causeNumber?: number}} MatrixCell
 */

/**
 * @typedef {object} Test
 * @property {string} name
 * @property {string} suite
 * @property {string} [device]
 * @property {string} [state] its status, or both
 * @property {string} [note]
 * @property {string} [unrun] the tests that its crash kept from running
 * @property {string[]} [broken] the rules of the gate that it breaks, in words
 * @property {Record<string, string>} [facts]
 * @property {[string, string]} [slower] its old and its new time, if it got much slower
 * @property {number} [slowerRank] its place among those that did, the greatest loss first
 * @property {boolean} [counted] the headline counts it
 * @property {boolean} [listed] it is counted for a failure that is new or not known
 * @property {string} [known] what its known issue says
 * @property {string} [partlyKnown] the known issues of some of its causes, where others are new
 * @property {string} [link] of its known issue
 * @property {boolean} [untriaged]
 * @property {string} [paste] the lines of expectations.csv that would make it a known issue
 * @property {Record<string, string>} [pasteByCause] the same for each of its causes, by id
 * @property {[firstRevision: number, status: Status, mismatches: number][]} [stretches] in a history
 * @property {MatrixCell[]} [cells] in a matrix, one for each side
 */

/** @typedef {Test & Result} Entry */

/** @typedef {{key: string, title: string, tone: Tone}} Heading */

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
 * @property {string} [example] the name of the test that shows it best
 */

/**
 * @typedef {object} Revision
 * @property {string} name
 * @property {string} date
 * @property {number} tests
 * @property {number} failing
 * @property {number} crashing among the failing
 * @property {number} mismatches
 * @property {number[]} broke positions among the entries
 * @property {number[]} fixed likewise
 */

/**
 * A run, or a column of a matrix, whose title is then a letter.
 * @typedef {{title: string, name: string, summary: string, facts?: Record<string, string>}} Side
 */

/**
 * @typedef {object} PageReport
 * @property {'run'|'diff'|'history'|'matrix'} kind
 * @property {Side[]} sides
 * @property {Record<string, string>} [advice] commands, by what they are for
 * @property {string[]} warnings
 * @property {string[]} rerun
 * @property {number[]} unexplained the tests without evidence of a cause, by their message
 * @property {string} [unexplainedRerun] for some of them
 * @property {string[]} columns the names of a mismatch's cells
 * @property {Cause[]} causes
 * @property {string} [expectationsHeader] the line that rows to paste need, unless the file has it
 * @property {Revision[]} revisions oldest first
 * @property {Section[]} sections
 * @property {Entry[]} entries
 * @property {string[]} strings
 */

/**
 * An entry that the filters leave.
 * @typedef {object} Hit
 * @property {Entry} entry
 * @property {Section} section
 * @property {Row[]} rows those that the search leaves
 * @property {string} key of its row; where a test has several rows, only the first has its plain name
 * @property {Cause} [cause] that it stands under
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
