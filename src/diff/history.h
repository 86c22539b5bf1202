/*
 * One driver's tests across its revisions. Runs are added one at a time and not kept, and a test's
 * timeline holds only the revisions at which it changed.
 */
#ifndef CTSDIFF_DIFF_HISTORY_H
#define CTSDIFF_DIFF_HISTORY_H

#include "diff/align.h"
#include "model/key.h"

#define NO_REVISION SIZE_MAX

/* A test that fails in a revision, and passed when it last ran. */
struct breakage {
    size_t timeline; /* an index, valid until the history is finished */
    size_t position; /* among its run's tests */
};

/* A test that went from passing to failing, or back. */
struct flip {
    const struct timeline *timeline;
    size_t before;   /* the last revision in which it had the old status */
    size_t revision; /* the first in which it has the new one */
    enum status old_status;
    enum status new_status;
};

struct flip_list {
    const struct flip **items;
    size_t count;
    size_t capacity;
};

struct revision {
    const struct atom *name;
    const struct atom *date;
    struct run_totals totals; /* of the tests that match the glob */
    ARRAY(struct breakage) breaks;
    /* Set by history_finish(). A flake's flips say nothing of a revision, and are left out. */
    struct flip_list broke;
    struct flip_list fixed;
};

/* A test's state from one revision until the next stretch begins. */
struct stretch {
    size_t first; /* index into the revisions */
    bool absent;
    enum status status;
    size_t mismatches;
};

/* In the order that reports show them. */
enum trend {
    TREND_BROKE,
    TREND_FLAKY,
    TREND_NEVER_PASSED,
    TREND_FIXED,
    TREND_OTHER, /* it came, went or was skipped */
};

/*
 * What tells a flake from a bug; see history_flakes.h. A spell is a row of revisions in which a
 * test only passed, or only failed.
 */
struct spells {
    size_t count;
    size_t length;     /* of the latest */
    size_t short_ones; /* between two others */
    size_t longest_failing;
    size_t breaks;
    size_t lone_breaks;         /* no other test broke then, or none by the same cause */
    size_t doubtful_breaks;     /* others broke too, and this test shows no evidence */
    size_t failures_since_pass; /* in attempts */
    uint64_t flips_hash;        /* a hash of the revisions in which they began */
    bool flips_with_another;    /* another test has the same hash */
    bool attempts_disagree;
};

struct timeline {
    const struct atom *name; /* suite/test */
    const struct atom *suite;
    const struct atom *args;
    const struct atom *device;
    const struct atom *test;
    ARRAY(struct stretch) stretches; /* the first begins at revision 0 */
    size_t next_revision;            /* the first that is not covered yet */
    bool wanted; /* it matches the glob; other tests are followed only to see what broke together */
    struct spells spells;
    /* Set by history_finish(). */
    bool failing;             /* when it last ran */
    size_t last_good;         /* before the failure that lasts; NO_REVISION if there is none */
    size_t first_bad;         /* likewise; a flake has neither */
    ARRAY(struct flip) flips; /* oldest first */
    size_t runs;              /* attempts that passed or failed, in all revisions */
    size_t failures;          /* those of them that failed; over `runs`, a flake's rate */
    bool flaky;
    enum trend trend;
};

struct history {
    struct pool *pool;
    const struct atom *driver;
    char *globs[2];
    struct glob_filter *filter;
    size_t bad_build; /* so many breaks in one revision are a bad build; 0 until all runs are in */
    ARRAY(struct revision) revisions; /* oldest first */
    ARRAY(struct timeline) timelines; /* once finished: those that changed or fail, by trend */
    size_t steady;                    /* how many others there were */
    struct alignment *alignment;      /* until it is finished, its rows are the timelines */
};

/* `glob` may be NULL. */
struct history *history_new(const char *driver, const char *glob);
void history_free(struct history *history);

/* Takes finished runs from oldest to newest. */
void history_add(struct history *history, const struct run *run);

/*
 * Once all runs are added, ask for each revision whether its mismatches could change which tests
 * are called flaky. If so, load its run again, with mismatches, and pass it to
 * history_add_causes().
 */
bool history_needs_causes(struct history *history, size_t revision);
void history_add_causes(struct history *history, size_t revision, const struct run *run);

void history_finish(struct history *history);

/* Whether two tests belong to one variant of one suite, on one device. */
static inline bool timeline_same_suite(const struct timeline *a, const struct timeline *b)
{
    return a->suite == b->suite && a->args == b->args && a->device == b->device;
}

/* "pass", "fail"... or "absent". */
const char *stretch_status(const struct stretch *stretch);

/* The last revision of one of the timeline's stretches. */
size_t stretch_last(const struct history *history, const struct timeline *timeline,
                    const struct stretch *stretch);

#endif
