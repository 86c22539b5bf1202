/* Compares two finished runs. docs/comparing.md gives the rules. The runs must outlive the diff. */
#ifndef CTSDIFF_DIFF_DIFF_H
#define CTSDIFF_DIFF_DIFF_H

#include "diff/triage.h"
#include "model/key.h"

/* In the order that reports show them. */
enum change {
    CHANGE_REGRESSED,
    CHANGE_WORSE,
    CHANGE_NEW_FAILURE,
    CHANGE_LOST,
    CHANGE_REVEALED,
    CHANGE_FIXED,
    CHANGE_BETTER,
    CHANGE_CHANGED,
    CHANGE_DRIFT,
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_NONE,
};

#define CHANGE_BIT(change) (UINT32_C(1) << (change))
#define CHANGES_THAT_GATE                                                                          \
    (CHANGE_BIT(CHANGE_REGRESSED) | CHANGE_BIT(CHANGE_WORSE) | CHANGE_BIT(CHANGE_NEW_FAILURE) |    \
     CHANGE_BIT(CHANGE_LOST))

const char *change_name(enum change change);

/* Reads "regressed,worse" or "none" into CHANGE_BIT()s. */
bool change_set_parse(const char *list, uint32_t *set, GError **error);

enum record_change {
    RECORD_NEW,
    RECORD_GONE,
    RECORD_CHANGED,
};

const char *record_change_name(enum record_change change);

struct mismatch_change {
    enum record_change change;
    const struct mismatch *mismatch; /* the old run's if it is gone, else the new run's */
    const struct atom *old_actual;   /* NULL unless it changed */
    const struct mismatch *before;   /* likewise; it may be from another input */
};

/* A case that began or ceased to fail, is gone, or drifted. Either side may be NULL. */
struct case_change {
    const struct test_case *old_case;
    const struct test_case *new_case;
};

/* One test on both sides. */
struct comparison {
    const struct test *old_test; /* NULL if absent */
    const struct test *new_test;
    const char *old_status; /* NULL if absent; "pass" where a list of failures implies it */
    const char *new_status;
    enum change change;
    bool gates;
    bool allowed_flake; /* it would gate, but its test is flaky and flakes are allowed */
    const struct expectation *excuse; /* why it does not gate, or NULL */
    const struct test *blocker;       /* the crash that kept it from running now, or NULL */
    ARRAY(struct mismatch_change) mismatches;
    ARRAY(struct case_change) cases;
};

struct pattern_change {
    const struct atom *title;
    size_t old_count;
    size_t new_count;
};

struct diff_options {
    bool partial;
    bool allow_flakes;
    uint32_t fail_on;                        /* CHANGE_BIT()s */
    const struct expectations *expectations; /* may be NULL; must outlive the diff */
    const char *const *only;                 /* the filters; see struct triage_options */
    const char *const *causes;
};

struct diff {
    const struct run *old_run;
    const struct run *new_run;
    ARRAY(struct comparison) comparisons;  /* every test, unchanged ones too, suite by suite */
    ARRAY(struct pattern_change) patterns; /* of both runs, those that grew most first */
    GPtrArray *warnings;                   /* both runs' and its own, as strings */
    GPtrArray *notices; /* sentences to read before the changes: what makes the runs unlike */
    struct triage *triage;
    size_t counts[CHANGE_NONE + 1];
    size_t gating;
    size_t excused;
    size_t allowed_flakes;
    size_t persisting_crashes;
    size_t mismatch_counts[RECORD_CHANGED + 1];
};

struct diff *diff_new(const struct run *old_run, const struct run *new_run,
                      const struct diff_options *options, GError **error);
void diff_free(struct diff *diff);

void diff_warn(struct diff *diff, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A notice is a warning too. */
void diff_notice(struct diff *diff, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The test that a comparison is named after: it has the suite, the args and the name. */
const struct test *comparison_test(const struct comparison *comparison);

/* One of a comparison's statuses, for people. */
static inline const char *comparison_status(const char *status)
{
    return status ? status : "absent";
}

/* Whether two comparisons belong to one variant of one suite. */
bool comparison_same_suite(const struct comparison *a, const struct comparison *b);

static inline bool comparison_is_persisting_crash(const struct comparison *comparison)
{
    return comparison->change == CHANGE_NONE && comparison->new_test &&
           comparison->new_test->status == STATUS_CRASH;
}

/* The run that a changed mismatch belongs to. */
static inline const struct run *diff_run_of(const struct diff *diff,
                                            const struct mismatch_change *change)
{
    return change->change == RECORD_GONE ? diff->old_run : diff->new_run;
}

#endif
