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

/* What a part of a key was taken from. */
enum key_source {
    FROM_ITS_SOURCE, /* a command line, a title, a header or a stored run said it, or nothing did */
    FROM_TESTS,
    FROM_FILE_NAME,
    FROM_MESSAGES,
    FROM_OPTION,
    FROM_SAME_PROCESS, /* a log and the CTS's JSON beside it complete each other */
    FROM_OTHER_LOGS,
};

struct key_sources {
    enum key_source suite;
    enum key_source args;
    enum key_source device;
};

/* The tests lie in a pool and never move, so a merge only gathers their addresses. */
struct test_list {
    struct test **items;
    size_t count;
    size_t capacity;
};

/*
 * One process of a suite. In a finished run: all processes of one variant of a suite on one device,
 * merged. Readers fill the first group of members, the loader `path`, and run_finish() the rest.
 */
struct execution {
    const struct atom *suite;
    const struct atom *given_args; /* as typed but without test names; see execution_set_args() */
    const struct atom *revealed_args; /* those that its log gives away, where they are unknown */
    const struct atom *device;
    const struct atom *device_type;  /* CPU, GPU...; empty if unknown */
    const struct atom *device_index; /* "platform.device", as in "0.1"; empty if unknown */
    const struct atom *selection;    /* test names and wildcards as typed; "*" for none; or empty */
    const struct atom *listed;       /* the tests that its executable lists; empty if unknown */
    const struct atom *file;
    const struct atom *stem; /* the file's name without folders and endings */
    bool args_known;
    bool runs_in_variants; /* as image suites do, so unknown arguments may differ */
    bool unsure_suite; /* it is unknown or named by --suite, so another log may be another suite */
    bool wimpy;
    bool embedded_profile;
    bool stored; /* it is from a baseline or a report, and has been merged once already */
    struct key_sources sources;
    struct test_list tests;

    const struct atom *path; /* the file's path inside its source, without endings */
    const struct atom *args; /* as they stand in the key */
    const struct atom *sorted_args;
    const struct atom *label; /* what reports call "args": device type and arguments, or path */
    const struct atom *title; /* what a name shows in brackets: the label, and the device */
    uint64_t sequence;        /* order of reading */
    uint32_t number_in_log;   /* see struct test_origin */
    bool has_variants;        /* its name shows the title */
    uint32_t variant_count;   /* of its suite in its run, on its device; itself included */
    /* From 1, if those are all in one log or in logs that only numbers tell apart; else 0. */
    uint32_t number_in_series;
    bool is_whole_run;                /* the run has no other execution */
    bool several_devices;             /* another device ran some of the same tests */
    ARRAY(const struct atom *) unrun; /* after an unresumed crash: the catalogue's other tests */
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

/* One thing that a user named for a run to be read from. */
struct run_source {
    const struct atom *name; /* as typed */
    const struct atom *path; /* of logs, without links or dots; empty for a baseline or a stream */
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
    const struct atom *rules;          /* that read its logs; see reading.h */
    const struct atom *unfinished;     /* why a `ctsdiff run` in it has not ended; else empty */
    const struct atom *missing_shards; /* likewise, which of its shards are not there */
    const struct atom *mixed_builds;   /* likewise, which two builds of a suite it holds */
    uint32_t cts_from;   /* its CTS is from this day or later, as YYYYMMDD; 0 if unknown */
    uint32_t cts_before; /* and older than this day; 0 if unknown */
    bool unlisted_pass;  /* it lists failures only; other tests count as passing */
    bool omits_expected; /* that list also leaves out the failures that were known before */
    ARRAY(struct execution) executions; /* by suite and label; their tests in order of running */
    ARRAY(struct pattern) patterns;     /* most frequent first */
    ARRAY(const struct atom *) warnings;
    ARRAY(struct run_source) sources;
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

/* Adds a copy that lives as long as `pool`, and takes over the test's records. */
struct test *execution_add_test(struct execution *execution, struct pool *pool, struct test test);
void execution_take_tests(struct execution *execution, struct execution *other);
void execution_add_totals(const struct execution *execution, struct run_totals *totals);

/* The test that kept the rest from running, or NULL. */
const struct test *execution_blocker(const struct execution *execution);

/* Whether its only result is the suite's own, as when it crashed or was skipped at start-up. */
static inline bool execution_ran_nothing(const struct execution *execution)
{
    return execution->tests.count == 1 && test_is_suite(execution->tests.items[0]);
}

/* Whether only its log's path tells it from the suite's other executions. */
static inline bool execution_goes_by_path(const struct execution *execution)
{
    return execution->unsure_suite || (execution->runs_in_variants && !execution->args_known);
}

/* Takes over the execution's tests. */
void run_add_execution(struct run *run, const struct execution *execution);

void run_warn(struct run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Warns that a test has results of two statuses. */
void run_warn_of_two_results(struct run *run, const struct execution *execution,
                             const struct test *first, const struct test *second);

/* Sets one of the run's texts unless it is known already. */
void run_note(struct run *run, const struct atom **member, struct span value);

/* Notes a line that the CTS has printed only from one day, or only before one. Either may be 0. */
void run_date_cts(struct run *run, uint32_t from, uint32_t before);

/* Moves all of `other` into `run` and frees it. */
void run_absorb(struct run *run, struct run *other);

void run_finish(struct run *run);

struct run_totals run_totals(const struct run *run);

/* The tests of all executions of a finished run, in order. */
GPtrArray *run_list_tests(const struct run *run);

/* Fails, naming the cause, if no suite found a device: such a run says nothing about a driver. */
bool run_check_device(const struct run *run, GError **error);

/* Fails if `ctsdiff run` has not ended, mixes two builds or, unless `partial`, lacks a shard. */
bool run_check_whole(const struct run *run, bool partial, GError **error);

static inline const struct pattern *run_pattern(const struct run *run,
                                                const struct mismatch *mismatch)
{
    return &run->patterns.items[mismatch->pattern];
}

#endif
