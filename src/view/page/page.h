/*
 * The view as a page shows it, where every test can be opened down to its last mismatch. Texts live
 * as long as the view, and are empty, never NULL, where there is nothing to say.
 */
#ifndef CTSDIFF_VIEW_PAGE_PAGE_H
#define CTSDIFF_VIEW_PAGE_PAGE_H

#include "view/view.h"

/* A case with its state, such as "pass, 1.44 of 6 ulp". */
struct page_case {
    const char *name;
    const char *old_state; /* empty unless the cases are listed because they changed */
    const char *state;
};

struct page_case_list {
    const char *title; /* follows their number: "lost cases" */
    bool gates;        /* these cases break a rule of the gate */
    bool lost;         /* they did not run, so no mismatch tells of them */
    ARRAY(struct page_case) cases;
};

/* What one run says about one test. */
struct page_result {
    const char *file;
    uint64_t line; /* where the test starts; 0 if unknown */
    const struct atom *excerpt;
    uint64_t excerpt_line;
    const char *rerun;
    /* The ids of those that evidence shows. Where only some are known, those are left out. */
    ARRAY(const char *) causes;
    ARRAY(struct page_case_list) case_lists; /* none is empty */
    ARRAY(const struct atom *) patterns;     /* their titles, the most telling first */
    size_t mismatches;                       /* page_result_mismatch() gives each */
    size_t example;                          /* the one of them that shows best what is wrong */
    struct entry entry;
    const struct run *run;
    const struct failure *failure;
    GHashTable *titles; /* to show for the patterns whose own titles have masks */
};

/* `failure` is NULL unless the test fails. */
struct page_result page_result_make(const struct view *view, const struct run *run,
                                    const struct entry *entry, const struct failure *failure);
void page_result_release(struct page_result *result);

enum mismatch_column {
    COLUMN_CHANGE,
    COLUMN_PATTERN,
    COLUMN_KIND,
    COLUMN_CASE,
    COLUMN_SUBJECT,
    COLUMN_FIELD,
    COLUMN_INPUT,
    COLUMN_INDEX,
    COLUMN_EXPECTED,
    COLUMN_ACTUAL,
    COLUMN_OLD_INPUT,
    COLUMN_OLD_EXPECTED,
    COLUMN_OLD_ACTUAL,
    COLUMN_DETAILS, /* "key=value", one on each line */
    COLUMN_MESSAGE, /* what one without values says */
    COLUMN_TEXT,
    COLUMN_CAUSE,
    COLUMN_FILE,
    COLUMN_LINE,
    MISMATCH_COLUMN_COUNT,
};

const char *mismatch_column_name(enum mismatch_column column);

struct page_mismatch {
    const struct atom *cells[MISMATCH_COLUMN_COUNT]; /* NULL where one does not apply */
};

struct page_mismatch page_result_mismatch(const struct view *view, const struct page_result *result,
                                          size_t index);

/* What stands at the start of any entry's row. */
struct page_label {
    const char *name;
    const char *suite; /* the part of the name before the test's own */
    const char *note;
};

struct page_label page_label_of(const struct view *view, const struct entry *entry);

/* An entry of a run or a diff. */
struct page_test {
    const char *state;
    const char *device;       /* only where the report has several */
    const char *unrun;        /* the tests that its crash kept from running */
    const char *partly_known; /* the known issues of some of its causes, where others are new */
    const char *known;        /* what its known issue says */
    const char *link;         /* of that issue, as the user wrote it */
    bool counted;             /* the headline counts it: it fails the gate, or it fails in a run */
    bool listed;              /* it is counted for a failure that is new or not known */
    bool untriaged;
    ARRAY(const char *) broken_rules; /* a sentence for each rule of the gate that it breaks */
    ARRAY(struct fact) facts;
    const char *paste; /* the lines of expectations.csv that would make it a known issue */
    ARRAY(struct fact) paste_by_cause; /* each of those lines, labelled with its cause's id */
    size_t slower_rank; /* from 1, the greatest loss first, if it got much slower; else 0 */
    const char *old_time;
    const char *new_time;
    struct page_result result;
};

struct page_test page_test_make(const struct view *view, const struct entry *entry);
void page_test_release(struct page_test *test);

struct page_cause {
    const char *id;
    const char *title;
    const char *example; /* the name of the test that shows it best */
};

struct page_causes {
    struct page_cause *items;
    size_t count;
    size_t capacity;
};

/* Those that evidence shows in a run or a diff, standing failures too. Release the array. */
struct page_causes page_causes_of(const struct view *view);

/* The line that rows to paste need above them; empty if the user's file has it. */
const char *page_expectations_header(const struct view *view);

/* One driver's result in a row of a matrix. */
struct page_cell {
    const char *status;
    const char *note;
    size_t cause_number; /* from 1, where the row's failures differ in cause; else 0 */
    bool fails;
    struct page_result result; /* only if it fails */
};

struct page_cells {
    struct page_cell *items; /* one for each side */
    size_t count;
};

struct page_cells page_cells_make(const struct view *view, const struct entry *entry);
void page_cells_release(struct page_cells *cells);

/* A test of a history keeps this state from one revision until its next stretch begins. */
struct page_stretch {
    size_t first_revision;
    const char *status;
    size_t mismatches;
};

size_t page_stretch_count(const struct entry *entry);
struct page_stretch page_stretch_at(const struct entry *entry, size_t index);

struct page_revision {
    const char *name;
    const char *date;
    size_t tests;
    size_t failing;
    size_t crashing; /* among the failing */
    size_t mismatches;
    struct entry_list broke;
    struct entry_list fixed;
};

/* The oldest is the first. */
size_t page_revision_count(const struct view *view);
struct page_revision page_revision_make(const struct view *view, size_t index);
void page_revision_release(struct page_revision *revision);

/* What follows is shared by the files of this folder. */

/* Lists the cases that changed or, if none did, those that fail or have a measured error. */
void page_result_add_cases(struct page_result *result, const struct view *view);

void page_test_add_rules(struct page_test *test, const struct view *view,
                         const struct comparison *comparison);

#endif
