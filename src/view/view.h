/*
 * What a reader is shown, worked out once for every format: the heading, the causes, and sections
 * that hold each test once. item.h words a test, outline.h shortens the whole, table.h makes rows.
 *
 * Texts are raw: a renderer escapes them. Throughout view/, a text that a function returns as
 * `const char *` lives as long as the view, and is empty if there is nothing to say.
 */
#ifndef CTSDIFF_VIEW_VIEW_H
#define CTSDIFF_VIEW_VIEW_H

#include "diff/diff.h"
#include "diff/history.h"
#include "diff/matrix.h"
#include "diff/slower.h"
#include "diff/triage.h"

enum report_subject {
    SUBJECT_RUN,
    SUBJECT_DIFF,
    SUBJECT_HISTORY,
    SUBJECT_LISTING,
    SUBJECT_MATRIX,
    SUBJECT_WRITEUP, /* the one that has no view; it stays last */
    SUBJECT_COUNT,
};

/* The tables of a run or a diff. Any other subject has one table, whichever is asked for. */
enum report_table {
    TABLE_MISMATCHES,
    TABLE_TESTS, /* of a diff: its changes */
    TABLE_PATTERNS,
    TABLE_CAUSES,
    TABLE_PRECISION,
    TABLE_FAILURES, /* the tests that fail in a run, or fail the gate */
    TABLE_GOLDEN,   /* suite, arguments, test and status, as the CTS's golden file has them */
    TABLE_OVERVIEW, /* the totals of each suite; of a matrix, its statuses alone */
};

/* Rows that a command has worded itself. Text shows their first, second and last cell. */
struct listing {
    const char *format; /* what its JSON is called, such as "ctsdiff-check" */
    const char *title;
    const char *verdict;
    bool passed;
    const char *columns; /* blank-separated names; one that ends in # holds counts */
    const char *states;  /* likewise, those in the second column; only the last is good */
    GPtrArray *rows;     /* of string vectors, with a cell for each column */
    GPtrArray *warnings; /* of strings; may be NULL */
};

/* What to report, and how. Exactly one of the first group is set. */
struct report {
    const struct run *run;
    const struct diff *diff;
    const struct history *history;
    const struct listing *listing;
    const struct matrix *matrix;
    const struct writeup *writeup;

    const struct triage *triage; /* of the run; if NULL, no issue is known */
    const char *accept_command;  /* of a diff with improvements over a baseline; else NULL */
    const char *next_step;       /* commands to go on with after a red `run`; else NULL */
    enum report_table table;     /* which one CSV holds */
    size_t width;                /* of the terminal; 0 for the default */
    bool colour;
    bool all; /* leave nothing out to fit a screen */
};

#define ACCEPT_ADVICE "To take the improvements into the baseline"

enum tone {
    TONE_PLAIN,
    TONE_BAD,
    TONE_CRASH,
    TONE_NOTICE,
    TONE_GOOD,
    TONE_INFO,
    TONE_STALE, /* bad, but no news */
    TONE_QUIET,
};

/* How urgent a section is. On a screen, the earlier ones get room first. */
enum weight {
    WEIGHT_LEAD,
    WEIGHT_URGENT,
    WEIGHT_CAVEAT, /* it passes the gate, but a reviewer should know */
    WEIGHT_ASIDE,
    WEIGHT_REST, /* only where everything is shown, or a filter asks for it */
};

/* One test. */
struct entry {
    const struct test *test;             /* that names it; NULL in a history */
    const struct test *now;              /* its present result; NULL if there is none */
    const struct run *run;               /* that `now` is from */
    const struct failure *failure;       /* its causes; NULL unless `now` fails */
    const struct comparison *comparison; /* in a diff */
    const struct timeline *timeline;     /* in a history */
    const struct matrix_row *row;        /* in a matrix */
    const struct expectation *issue;     /* the row that excuses or covers it, or NULL */
    size_t variant; /* in a run: it rises where the suite, its variant or its origin changes */
};

struct entry_list {
    const struct entry **items;
    size_t count;
    size_t capacity;
};

struct section {
    const char *key; /* a word that names it in a URL */
    const char *title;
    enum tone tone;
    enum weight weight;
    struct entry_list entries;
};

struct shown_cause {
    const struct cause *cause;
    struct entry_list entries; /* in a diff, only those that got worse; the example's is first */
};

struct fact {
    const char *label;
    const char *value;
};

/* One run that the report is about, or one column of a matrix. */
struct side {
    const char *title; /* "Run", "Old run", "New run" or a column's letter */
    const char *name;
    const struct run *run;
    const char *root;     /* the start of its paths that places leave out */
    const char *summary;  /* the facts in one line */
    bool several_devices; /* then the first fact names them */
    ARRAY(struct fact) facts;
};

struct view {
    struct report report;
    enum report_subject subject;
    const char *title;         /* "old -> new" */
    const char *headline;      /* "FAIL: 2 regressions" */
    const char *summary;       /* "1 fixed, 311 unchanged" */
    const char *verdict;       /* the line that a report ends with */
    const char *brief_verdict; /* the headline and the scope */
    const char *advice;        /* how to see what a shortened report leaves out */
    const char *scope;         /* the options that narrow it, or "" */
    enum tone tone;
    ARRAY(struct side) sides;
    ARRAY(const char *) notices; /* to be read first */
    ARRAY(const char *) warnings;
    ARRAY(const char *) gate_remarks; /* of a diff: the rules broken, and the exceptions used */
    ARRAY(struct entry) entries;      /* suite by suite, in order of running */
    ARRAY(struct section) sections;   /* most urgent first; none is empty */
    ARRAY(struct shown_cause) causes; /* most tests first */
    struct entry_list unexplained; /* the counted tests that are not known and show no new cause */
    const char *causes_title;      /* "109 regressions: 3 causes explain 44, 65 show no evidence" */
    struct slower_tests slower;    /* of a diff */
    const char *slower_line;       /* says so; "" if there are none */
    GHashTable *blockers;          /* the crashes that comparisons name as their blocker */
    struct triage *own_triage;
    struct pool *pool;
};

enum report_subject report_subject(const struct report *report);

/* What the report points to must outlive the view. It must not be a write-up. */
struct view *view_new(const struct report *report);
void view_free(struct view *view);
typedef struct view owned_view;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_view, view_free)

const char *view_format(const struct view *view, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns a copy of the text, and clears the text. */
const char *view_take_text(const struct view *view, GString *text);

/* "1 test", "2 tests" */
const char *view_count(const struct view *view, size_t count, const char *one, const char *many);

/* The list with one more such count, after a comma: "1 is known, 2 are lost". 0 adds nothing. */
const char *view_add_count(const struct view *view, const char *list, size_t count, const char *one,
                           const char *many);

/* Both texts, with the separator between them if neither is empty. */
const char *view_join(const struct view *view, const char *first, const char *separator,
                      const char *second);

/* A new array of the warnings that are not notices too. */
GPtrArray *view_other_warnings(const struct view *view);

/* The run that the entries' present results are from; NULL unless it is a run's or a diff's. */
const struct run *view_run(const struct view *view);

/* "api.log:12", relative to the run's source; empty if the file is unknown. Line 0 is left out. */
const char *view_place(const struct view *view, const struct run *run, const struct atom *file,
                       uint64_t line);

/* The place of one of the test's mismatches or, if that is NULL, of the test itself. */
const char *view_place_in_test(const struct view *view, const struct run *run,
                               const struct test *test, const struct mismatch *mismatch);

/* The file that known issues go into, and the header line that it still needs, if any. */
const char *view_expectations_file(const struct view *view);
const char *view_expectations_header(const struct view *view);

/* Whether two entries belong to one variant of one suite. */
bool entry_same_suite(const struct entry *a, const struct entry *b);

static inline bool entry_fails(const struct entry *entry)
{
    return entry->now && status_is_failing(entry->now->status);
}

/* It fails, and no known issue covers it. */
static inline bool entry_is_untriaged(const struct entry *entry)
{
    return entry->failure && !entry->failure->known;
}

static inline size_t count_failing(const size_t statuses[STATUS_COUNT])
{
    return statuses[STATUS_FAIL] + statuses[STATUS_CRASH];
}

/* The colour of one of the program's own words: a status, a change, a column of counts. */
enum tone tone_of_word(struct span word);
const char *tone_name(enum tone tone);

#endif
