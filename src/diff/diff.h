/* Compares two finished runs. docs/comparing.md gives the rules. The runs must outlive the diff. */
#ifndef CTSDIFF_DIFF_DIFF_H
#define CTSDIFF_DIFF_DIFF_H

#include "diff/gate.h"
#include "diff/triage.h"
#include "model/key.h"

struct pattern_change {
    const struct atom *title;
    size_t old_count;
    size_t new_count;
};

struct diff_options {
    bool partial;
    bool allow_flakes;
    bool strict;
    bool any_device;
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
    struct gate_options gate;
    char *doubt; /* why the runs cannot be judged, or NULL; it is a notice too */
    size_t let_through[EXCEPTION_COUNT]; /* the tests for which each exception was used */
    size_t counts[CHANGE_NONE + 1];
    size_t gating;
    size_t excused;
    size_t allowed_flakes;
    size_t persisting_crashes;
    size_t mismatch_counts[RECORD_CHANGED + 1];
};

enum diff_verdict {
    VERDICT_PASS,
    VERDICT_FAIL,     /* a test gates or, under --strict, a known issue is stale */
    VERDICT_UNJUDGED, /* nothing fails, but there is a doubt */
};

struct diff *diff_new(const struct run *old_run, const struct run *new_run,
                      const struct diff_options *options, GError **error);
void diff_free(struct diff *diff);

enum diff_verdict diff_verdict(const struct diff *diff);

/* Fails, with the doubt, if that is the verdict. */
bool diff_check_judged(const struct diff *diff, GError **error);

void diff_warn(struct diff *diff, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A notice is a warning too. */
void diff_notice(struct diff *diff, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The run that a changed mismatch belongs to. */
static inline const struct run *diff_run_of(const struct diff *diff,
                                            const struct mismatch_change *change)
{
    return change->change == RECORD_GONE ? diff->old_run : diff->new_run;
}

#endif
