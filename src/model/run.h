/*
 * A run: everything read from one set of sources. Readers add executions, then run_finish() merges
 * them and derives the patterns. A finished run is never changed, and only it may be compared,
 * stored or reported.
 */
#ifndef CTSDIFF_MODEL_RUN_H
#define CTSDIFF_MODEL_RUN_H

#include "model/test.h"

#define SUITE_UNKNOWN "unknown"
#define SUITE_TOOLCHAIN "toolchain"

/* One process of a suite. In a finished run: all processes of one variant of a suite, merged. */
struct execution {
    const struct atom *suite;
    const struct atom *args;        /* normalised, for pairing */
    const struct atom *given_args;  /* as typed but without test names, for rerunning */
    const struct atom *device_type; /* CPU, GPU...; empty if unknown */
    const struct atom *device;
    const struct atom *file;
    const struct atom *stem;  /* the file's name without folders and endings */
    const struct atom *label; /* what reports call "args": it tells the suite's variants apart */
    uint64_t sequence;        /* order of reading */
    bool args_known;
    bool split_by_stem; /* with unknown arguments, each file is a variant of its own */
    bool wimpy;
    bool has_variants; /* the run holds other variants of this suite */
    ARRAY(struct test) tests;
};

/* How far the values of a pattern's mismatches can be compared between runs. */
enum pattern_class {
    PATTERN_EXACT,
    PATTERN_MAGNITUDE, /* only says how far off a number is, which depends on the input */
    PATTERN_ADDRESS,   /* the values are pointers and differ in every run */
};

struct pattern {
    const struct atom *title;
    enum pattern_class comparison;
    size_t count;
};

struct run {
    struct pool *pool;
    const struct atom *name; /* the sources, as a report's heading names them */
    const struct atom *driver;
    const struct atom *revision;
    const struct atom *date;
    const struct atom *device;
    const struct atom *driver_version;
    const struct atom *cts_version;
    bool unlisted_pass;                 /* it lists failures only; other tests count as passing */
    ARRAY(struct execution) executions; /* by suite and label; their tests in order of running */
    ARRAY(struct pattern) patterns;     /* most frequent first */
    ARRAY(const struct atom *) warnings;
};

struct run_totals {
    size_t tests;
    size_t by_status[STATUS_COUNT];
    size_t mismatches;
};

struct run *run_new(void);
void run_free(struct run *run);
typedef struct run owned_run; /* g_autoptr() needs a one-word type name */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_run, run_free)

struct execution execution_make(struct pool *pool);

/* Takes the arguments without test names. */
void execution_set_args(struct execution *execution, struct pool *pool, struct span args);
void execution_release(struct execution *execution);
void execution_take_tests(struct execution *execution, struct execution *other);
void execution_add_totals(const struct execution *execution, struct run_totals *totals);

/* Takes over the execution's tests. */
void run_add_execution(struct run *run, const struct execution *execution);

/* The same, but joins them to a recent execution that it would merge with anyway. */
void run_continue_execution(struct run *run, struct execution *execution);

void run_warn(struct run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets one of the run's texts unless it is known already. */
void run_note(struct run *run, const struct atom **member, struct span value);

/* Moves all of `other` into `run` and frees it. */
void run_absorb(struct run *run, struct run *other);

void run_finish(struct run *run);

struct run_totals run_totals(const struct run *run);

static inline const struct pattern *run_pattern(const struct run *run,
                                                const struct mismatch *mismatch)
{
    return &run->patterns.items[mismatch->pattern];
}

/* Appends "suite", or "suite[args]" where the run holds variants of it. */
void execution_append_name(GString *out, const struct execution *execution);

/* Appends "suite/test" or "suite[args]/test". */
void test_append_name(GString *out, const struct test *test);

#endif
