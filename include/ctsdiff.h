/*
 * libctsdiff reads OpenCL CTS logs into runs, keeps runs as baselines, compares them, finds the
 * causes of their failures and writes reports. Build with `pkg-config --cflags --libs ctsdiff`.
 *
 * Compatibility. Within one major version nothing here is removed, renumbered or given another
 * meaning. Functions and enumerators may be added, and so may words such as the kinds of change.
 * Messages, warnings and pattern titles are for people and may be reworded.
 *
 * Ownership. Release a handle that is not const with its _free function, which accepts NULL. Const
 * handles and strings are borrowed, and last as long as the handle that they came from.
 * Arguments are not kept after a call, except the runs of a diff, a triage or a matrix. No argument
 * may be NULL unless its description says so; `options` may always be, for the defaults.
 *
 * Errors. A function that can fail returns NULL or false and, unless `error` is NULL, stores a new
 * error in `*error`. On success it leaves `*error` alone. The library prints nothing and does not
 * exit, but it aborts if memory runs out.
 *
 * Threads. Only options ever change, so any number of threads may use any other handle at a time.
 * So may options while no thread sets them. Threads that a call starts end before it returns.
 *
 * Walking. A function that takes an index returns NULL past the last item. A _text function
 * returns UTF-8: "" for what is unknown, and NULL only for a field that this version lacks.
 */
#ifndef CTSDIFF_H
#define CTSDIFF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define CTSDIFF_VERSION "1.2.0"

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct ctsdiff_error ctsdiff_error;
typedef struct ctsdiff_options ctsdiff_options;
typedef struct ctsdiff_run ctsdiff_run;
typedef struct ctsdiff_test ctsdiff_test;
typedef struct ctsdiff_case ctsdiff_case;
typedef struct ctsdiff_mismatch ctsdiff_mismatch;
typedef struct ctsdiff_diff ctsdiff_diff;
typedef struct ctsdiff_change ctsdiff_change;
typedef struct ctsdiff_triage ctsdiff_triage;
typedef struct ctsdiff_cause ctsdiff_cause;
typedef struct ctsdiff_listing ctsdiff_listing;
typedef struct ctsdiff_history ctsdiff_history;
typedef struct ctsdiff_timeline ctsdiff_timeline;
typedef struct ctsdiff_matrix ctsdiff_matrix;

/* The CTSDIFF_VERSION of the library that is loaded. */
const char *ctsdiff_version(void);

/* Errors */

enum ctsdiff_error_kind {
    CTSDIFF_ERROR_USAGE = 1,     /* the request makes no sense, or names no known baseline */
    CTSDIFF_ERROR_SYSTEM = 2,    /* a file could not be read or written */
    CTSDIFF_ERROR_BAD_INPUT = 3, /* the content is damaged or holds no results */
    CTSDIFF_ERROR_LIMIT = 4      /* the input is past an enum ctsdiff_limit */
};

enum ctsdiff_error_kind ctsdiff_error_code(const ctsdiff_error *error);

/* The file and the cause. It quotes names and input as they are, whatever bytes they hold. */
const char *ctsdiff_error_message(const ctsdiff_error *error);
void ctsdiff_error_free(ctsdiff_error *error);

/* Options. Each has the meaning and the default of the ctsdiff(1) option beside it. */

enum ctsdiff_setting {
    CTSDIFF_SETTING_STORE = 0,        /* --baselines */
    CTSDIFF_SETTING_SUITE = 1,        /* --suite */
    CTSDIFF_SETTING_DATE = 2,         /* --date */
    CTSDIFF_SETTING_FAIL_ON = 3,      /* --fail-on */
    CTSDIFF_SETTING_EXPECTATIONS = 4, /* --expectations */
    CTSDIFF_SETTING_TABLE = 5,        /* --table */
    CTSDIFF_SETTING_ONLY = 6,         /* --only */
    CTSDIFF_SETTING_CAUSE = 7,        /* --cause */
    CTSDIFF_SETTING_RULES = 8,        /* --rules */
    CTSDIFF_SETTING_DRIVER = 9 /* whose rules.txt in the store reads logs, if no rules are named */
};

enum ctsdiff_flag {
    CTSDIFF_FLAG_FORCE = 0,        /* --force */
    CTSDIFF_FLAG_PARTIAL = 1,      /* --partial */
    CTSDIFF_FLAG_ALL = 2,          /* --all */
    CTSDIFF_FLAG_ALLOW_FLAKES = 3, /* --allow-flakes */
    CTSDIFF_FLAG_STRICT = 4,       /* --strict */
    CTSDIFF_FLAG_ANY_DEVICE = 5,   /* --any-device */
    CTSDIFF_FLAG_IMPROVED = 6      /* --improved */
};

enum ctsdiff_limit {
    CTSDIFF_LIMIT_BYTES = 0,   /* --max-bytes */
    CTSDIFF_LIMIT_LINE = 1,    /* --max-line */
    CTSDIFF_LIMIT_JSON = 2,    /* --max-json */
    CTSDIFF_LIMIT_NESTING = 3, /* --max-nesting */
    CTSDIFF_LIMIT_RECORDS = 4  /* --max-records */
};

ctsdiff_options *ctsdiff_options_new(void);
void ctsdiff_options_free(ctsdiff_options *options);

/*
 * These need real options, and return false only for an option that this version lacks. A text is
 * checked by the call that uses it; a NULL one restores the default.
 */
bool ctsdiff_options_set_text(ctsdiff_options *options, enum ctsdiff_setting setting,
                              const char *value);
bool ctsdiff_options_set_flag(ctsdiff_options *options, enum ctsdiff_flag flag, bool value);
bool ctsdiff_options_set_limit(ctsdiff_options *options, enum ctsdiff_limit limit, uint64_t value);

/* Adds a value to an option that may be repeated; for any other, the last value counts. */
bool ctsdiff_options_add_text(ctsdiff_options *options, enum ctsdiff_setting setting,
                              const char *value);

/* Runs */

/*
 * Reads one or more sources as one run. A source is a file, a folder, an archive, "-" for standard
 * input, or a stored DRIVER@REVISION. One that holds no results is an error.
 */
ctsdiff_run *ctsdiff_run_load(const char *const *sources, size_t count,
                              const ctsdiff_options *options, ctsdiff_error **error);

/* Reads a log, an archive or another tool's results as if from a file called `name`. */
ctsdiff_run *ctsdiff_run_load_buffer(const void *bytes, size_t size, const char *name,
                                     const ctsdiff_options *options, ctsdiff_error **error);
void ctsdiff_run_free(ctsdiff_run *run);

enum ctsdiff_run_field {
    CTSDIFF_RUN_SOURCE = 0, /* as a report's heading names the run */
    CTSDIFF_RUN_DRIVER = 1, /* this and the next two are known for baselines */
    CTSDIFF_RUN_REVISION = 2,
    CTSDIFF_RUN_DATE = 3, /* ISO 8601, in UTC */
    CTSDIFF_RUN_DEVICE = 4,
    CTSDIFF_RUN_DRIVER_VERSION = 5,
    CTSDIFF_RUN_CTS_VERSION = 6
};

const char *ctsdiff_run_text(const ctsdiff_run *run, enum ctsdiff_run_field field);
const char *ctsdiff_run_warning(const ctsdiff_run *run, size_t index);

/* Suite by suite, and within a suite in order of running. */
const ctsdiff_test *ctsdiff_run_test(const ctsdiff_run *run, size_t index);

/* Tests, cases and mismatches */

enum ctsdiff_test_field {
    CTSDIFF_TEST_SUITE = 0,
    CTSDIFF_TEST_ARGS = 1,    /* tells the variants of a suite apart */
    CTSDIFF_TEST_NAME = 2,    /* "(suite)" for what befell a suite outside its tests */
    CTSDIFF_TEST_STATUS = 3,  /* "pass", "fail", "skip" or "crash" */
    CTSDIFF_TEST_MESSAGE = 4, /* a signal, a timeout, or another tool's status word */
    CTSDIFF_TEST_FILE = 5,
    CTSDIFF_TEST_DEVICE = 6
};

const char *ctsdiff_test_text(const ctsdiff_test *test, enum ctsdiff_test_field field);
uint64_t ctsdiff_test_line(const ctsdiff_test *test); /* from 1; 0 if unknown */
const ctsdiff_case *ctsdiff_test_case(const ctsdiff_test *test, size_t index);
const ctsdiff_mismatch *ctsdiff_test_mismatch(const ctsdiff_test *test, size_t index);

/* The status of each attempt, in order. A test is flaky if it both passed and failed. */
const char *ctsdiff_test_attempt(const ctsdiff_test *test, size_t index);
bool ctsdiff_test_flaky(const ctsdiff_test *test);
double ctsdiff_test_seconds(const ctsdiff_test *test); /* negative if unknown */

enum ctsdiff_case_field {
    CTSDIFF_CASE_NAME = 0,
    CTSDIFF_CASE_STATUS = 1, /* the words of CTSDIFF_TEST_STATUS */
    CTSDIFF_CASE_MAX_ULP = 2 /* as the log prints it */
};

const char *ctsdiff_case_text(const ctsdiff_case *test_case, enum ctsdiff_case_field field);

/* The specification's limit for a case of `test`, in ULP; negative where it sets none. */
double ctsdiff_case_ulp_limit(const ctsdiff_case *test_case, const ctsdiff_test *test);

enum ctsdiff_mismatch_field {
    CTSDIFF_MISMATCH_KIND = 0, /* "value", "error" or "diagnostic" */
    CTSDIFF_MISMATCH_CASE = 1,
    CTSDIFF_MISMATCH_SUBJECT = 2,
    CTSDIFF_MISMATCH_FIELD = 3,
    CTSDIFF_MISMATCH_EXPECTED = 4,
    CTSDIFF_MISMATCH_ACTUAL = 5,
    CTSDIFF_MISMATCH_DETAILS = 6, /* lines of "key=value" */
    CTSDIFF_MISMATCH_FILE = 7,
    CTSDIFF_MISMATCH_TEXT = 8 /* the log's own words */
};

const char *ctsdiff_mismatch_text(const ctsdiff_mismatch *mismatch,
                                  enum ctsdiff_mismatch_field field);
uint64_t ctsdiff_mismatch_line(const ctsdiff_mismatch *mismatch); /* from 1; 0 if unknown */

/* The title shared by mismatches that are wrong in the same way. `run` must hold the mismatch. */
const char *ctsdiff_mismatch_pattern(const ctsdiff_mismatch *mismatch, const ctsdiff_run *run);

/* Baselines. `key` is DRIVER@REVISION. */

/* Whatever happens, the stored baseline is afterwards the old one or the new one, whole. */
bool ctsdiff_baseline_save(const char *key, const ctsdiff_run *run, const ctsdiff_options *options,
                           ctsdiff_error **error);

/* Always from the store, even if a file has the same name. DRIVER@latest is the newest. */
ctsdiff_run *ctsdiff_baseline_load(const char *key, const ctsdiff_options *options,
                                   ctsdiff_error **error);

/*
 * Replaces the tests that CTSDIFF_SETTING_ONLY names with those of `run`, as atomically.
 * CTSDIFF_FLAG_FORCE also removes those that a wildcard matches and the run lacks.
 * CTSDIFF_FLAG_IMPROVED takes the tests that improved, and none that fails the gate.
 */
bool ctsdiff_baseline_accept(const char *key, const ctsdiff_run *run,
                             const ctsdiff_options *options, ctsdiff_error **error);
bool ctsdiff_baseline_remove(const char *key, const ctsdiff_options *options,
                             ctsdiff_error **error);

/* One driver's baselines or, if `driver` is NULL, all: by driver, then from oldest to newest. */
ctsdiff_listing *ctsdiff_baseline_list(const char *driver, const ctsdiff_options *options,
                                       ctsdiff_error **error);
void ctsdiff_listing_free(ctsdiff_listing *listing);

enum ctsdiff_listing_field {
    CTSDIFF_LISTING_DRIVER = 0,
    CTSDIFF_LISTING_REVISION = 1,
    CTSDIFF_LISTING_DATE = 2,
    CTSDIFF_LISTING_DEVICE = 3
};

const char *ctsdiff_listing_text(const ctsdiff_listing *listing, size_t index,
                                 enum ctsdiff_listing_field field);

/* Diffs */

/*
 * Both runs must outlive the diff. A regression is a result, not an error. It is an error if
 * nothing fails the gate but the runs cannot be judged, as when the new one is from another device.
 */
ctsdiff_diff *ctsdiff_diff_new(const ctsdiff_run *old_run, const ctsdiff_run *new_run,
                               const ctsdiff_options *options, ctsdiff_error **error);
void ctsdiff_diff_free(ctsdiff_diff *diff);

/* The verdict. Under CTSDIFF_FLAG_STRICT, a stale known issue fails it without any regression. */
bool ctsdiff_diff_passes(const ctsdiff_diff *diff);

/* How many changes fail the gate. */
size_t ctsdiff_diff_regressions(const ctsdiff_diff *diff);

/* Those of both runs too. */
const char *ctsdiff_diff_warning(const ctsdiff_diff *diff, size_t index);

/* One for each test that changed, suite by suite. */
const ctsdiff_change *ctsdiff_diff_change(const ctsdiff_diff *diff, size_t index);

/*
 * The tests that take twice as long as they did, and ten seconds more. They fail no gate. Unless
 * they are NULL, `*old_seconds` and `*new_seconds` become the times of one attempt.
 */
const ctsdiff_test *ctsdiff_diff_slower(const ctsdiff_diff *diff, size_t index, double *old_seconds,
                                        double *new_seconds);

enum ctsdiff_change_field {
    CTSDIFF_CHANGE_KIND = 0, /* "regressed", "worse", "fixed" and so on; see ctsdiff(1) */
    CTSDIFF_CHANGE_SUITE = 1,
    CTSDIFF_CHANGE_ARGS = 2,
    CTSDIFF_CHANGE_TEST = 3,
    CTSDIFF_CHANGE_OLD_STATUS = 4, /* the words of CTSDIFF_TEST_STATUS, or "absent" */
    CTSDIFF_CHANGE_NEW_STATUS = 5,
    CTSDIFF_CHANGE_REASON = 6, /* of the expectation that excuses it */
    CTSDIFF_CHANGE_LINK = 7,   /* likewise; it may be any text */
    CTSDIFF_CHANGE_DEVICE = 8
};

const char *ctsdiff_change_text(const ctsdiff_change *change, enum ctsdiff_change_field field);
bool ctsdiff_change_gates(const ctsdiff_change *change);

enum ctsdiff_rule {
    CTSDIFF_RULE_PASSES_STAY = 1,  /* every test and case that passed must be seen to pass again */
    CTSDIFF_RULE_NO_NEW_FAULTS = 2 /* no failure, crash or mismatch may be new */
};

/* Whether it fails the gate by that rule. One that only --strict or --fail-on names breaks none. */
bool ctsdiff_change_breaks(const ctsdiff_change *change, enum ctsdiff_rule rule);

/* The exceptions that were made for it, such as "known-issue"; see ctsdiff-formats(5). */
const char *ctsdiff_change_let_through(const ctsdiff_change *change, size_t index);

/* The old test's cases that passed, and did not run now. */
const ctsdiff_case *ctsdiff_change_lost_case(const ctsdiff_change *change, size_t index);

/* NULL if that run does not list the test. */
const ctsdiff_test *ctsdiff_change_old_test(const ctsdiff_change *change);
const ctsdiff_test *ctsdiff_change_new_test(const ctsdiff_change *change);

/*
 * The mismatches that differ. Unless `how` is NULL, `*how` becomes "new" or "changed" for one of
 * the new run, and "gone" for one of the old run.
 */
const ctsdiff_mismatch *ctsdiff_change_mismatch(const ctsdiff_change *change, size_t index,
                                                const char **how);

/* Causes. A triage finds those of each failing test, and applies the expectations and filters. */

/* The run must outlive it. It fails if a filter matches nothing. */
ctsdiff_triage *ctsdiff_triage_new(const ctsdiff_run *run, const ctsdiff_options *options,
                                   ctsdiff_error **error);
void ctsdiff_triage_free(ctsdiff_triage *triage);

/* That of the new run. It lists only the causes of tests that got worse. */
const ctsdiff_triage *ctsdiff_diff_triage(const ctsdiff_diff *diff);

/* Most tests first. */
const ctsdiff_cause *ctsdiff_triage_cause(const ctsdiff_triage *triage, size_t index);

/* A test has one for each fault that it shows, and none unless it fails. Under a filter, pass a
 * test that the triage or its diff gave. */
const ctsdiff_cause *ctsdiff_triage_test_cause(const ctsdiff_triage *triage,
                                               const ctsdiff_test *test, size_t index);

/* The first of them. */
const ctsdiff_cause *ctsdiff_triage_cause_of(const ctsdiff_triage *triage,
                                             const ctsdiff_test *test);

/* That of one of the test's mismatches. NULL if the mismatch is evidence for none of them. */
const ctsdiff_cause *ctsdiff_triage_mismatch_cause(const ctsdiff_triage *triage,
                                                   const ctsdiff_test *test,
                                                   const ctsdiff_mismatch *mismatch);

/* The failing tests that no expectation covers. */
const ctsdiff_test *ctsdiff_triage_untriaged(const ctsdiff_triage *triage, size_t index);

enum ctsdiff_cause_field {
    CTSDIFF_CAUSE_ID = 0, /* the same in every run that shows the same evidence */
    CTSDIFF_CAUSE_TITLE = 1
};

const char *ctsdiff_cause_text(const ctsdiff_cause *cause, enum ctsdiff_cause_field field);
const ctsdiff_test *ctsdiff_cause_test(const ctsdiff_cause *cause, size_t index);

/* False if it only stands for one test whose log shows no evidence of why it fails. */
bool ctsdiff_cause_explained(const ctsdiff_cause *cause);

/* Histories: a driver's tests across its baselines. */

/* `glob` matches suite/test, and may be NULL. */
ctsdiff_history *ctsdiff_history_load(const char *driver, const char *glob,
                                      const ctsdiff_options *options, ctsdiff_error **error);
void ctsdiff_history_free(ctsdiff_history *history);

/* From oldest to newest. */
const char *ctsdiff_history_revision(const ctsdiff_history *history, size_t index);

/* One for each test that changed or fails. */
const ctsdiff_timeline *ctsdiff_history_timeline(const ctsdiff_history *history, size_t index);

enum ctsdiff_timeline_field {
    CTSDIFF_TIMELINE_SUITE = 0,
    CTSDIFF_TIMELINE_ARGS = 1,
    CTSDIFF_TIMELINE_TEST = 2,
    CTSDIFF_TIMELINE_DEVICE = 3,
    /* These two are revisions, and are known for a failure that lasts. */
    CTSDIFF_TIMELINE_LAST_GOOD = 4,
    CTSDIFF_TIMELINE_FIRST_BAD = 5
};

const char *ctsdiff_timeline_text(const ctsdiff_timeline *timeline, const ctsdiff_history *history,
                                  enum ctsdiff_timeline_field field);

/* The words of CTSDIFF_TEST_STATUS, or "absent". */
const char *ctsdiff_timeline_status(const ctsdiff_timeline *timeline,
                                    const ctsdiff_history *history, size_t revision);

/* The share of its attempts that failed, if it is flaky; else 0. */
double ctsdiff_timeline_flake_rate(const ctsdiff_timeline *timeline);

/* Matrices: a column for each run or device, and a row for each test that fails somewhere. */

/* The runs must outlive it. */
ctsdiff_matrix *ctsdiff_matrix_new(const ctsdiff_run *const *runs, size_t count,
                                   const ctsdiff_options *options, ctsdiff_error **error);
void ctsdiff_matrix_free(ctsdiff_matrix *matrix);

/* A column's name. */
const char *ctsdiff_matrix_column(const ctsdiff_matrix *matrix, size_t index);

enum ctsdiff_row_field {
    CTSDIFF_ROW_SUITE = 0,
    CTSDIFF_ROW_ARGS = 1,
    CTSDIFF_ROW_TEST = 2,
    CTSDIFF_ROW_SPREAD = 3,    /* "one", "some" or "all" */
    CTSDIFF_ROW_SAME_CAUSE = 4 /* "yes" or "no" */
};

const char *ctsdiff_matrix_text(const ctsdiff_matrix *matrix, size_t row,
                                enum ctsdiff_row_field field);

/* The words of CTSDIFF_TEST_STATUS, or "absent". */
const char *ctsdiff_matrix_status(const ctsdiff_matrix *matrix, size_t row, size_t column);

/* NULL too if that column does not list the test. */
const ctsdiff_test *ctsdiff_matrix_test(const ctsdiff_matrix *matrix, size_t row, size_t column);

/*
 * Reports. `format` is a value of --format, such as "json"; NULL is "text", which has no colour.
 * The file is flushed and stays open. After a failure it may hold part of a report.
 */

bool ctsdiff_run_write(const ctsdiff_run *run, const char *format, FILE *file,
                       const ctsdiff_options *options, ctsdiff_error **error);
bool ctsdiff_diff_write(const ctsdiff_diff *diff, const char *format, FILE *file,
                        const ctsdiff_options *options, ctsdiff_error **error);
bool ctsdiff_history_write(const ctsdiff_history *history, const char *format, FILE *file,
                           const ctsdiff_options *options, ctsdiff_error **error);
bool ctsdiff_matrix_write(const ctsdiff_matrix *matrix, const char *format, FILE *file,
                          const ctsdiff_options *options, ctsdiff_error **error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
