/* One test's result, with its cases and mismatches. No atom is NULL; a missing text is empty. */
#ifndef CTSDIFF_MODEL_TEST_H
#define CTSDIFF_MODEL_TEST_H

#include "base/array.h"
#include "model/atom.h"

/* The test that stands for whatever befell a suite outside its tests. */
#define SUITE_TEST "(suite)"

/* How the message of a test starts that `ctsdiff run` stopped. Journals hold it. */
#define TEST_TIMED_OUT "timed out after"

/* From best to worst: a repeated test takes the greatest. */
enum status {
    STATUS_SKIP,
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_CRASH,
};
enum {
    STATUS_COUNT = STATUS_CRASH + 1
};

enum mismatch_kind {
    MISMATCH_VALUE,
    MISMATCH_ERROR,
    MISMATCH_DIAGNOSTIC,
};

struct test_case {
    const struct atom *name;
    const struct atom *max_ulp;
    enum status status;
    bool in_every_run; /* not random, nor named only on failure: if it is absent, it is lost */
    bool flaky;        /* it fails, but passed in another attempt */
};

/* Its identity within a test is (case_name, subject, field). */
struct mismatch {
    const struct atom *case_name;
    const struct atom *subject;
    const struct atom *field;
    const struct atom *wording; /* the sentence that `field` is the mask of; NULL if it is none */
    const struct atom *expected;
    const struct atom *actual;
    const struct atom *details; /* see details.h */
    const struct atom *file;
    const struct atom *text;
    uint64_t line;
    uint32_t pattern; /* index into the finished run's patterns */
    uint32_t rule;    /* the id of the rule that read it (reading.h); 0 is the first revision */
    uint8_t kind;     /* enum mismatch_kind; a byte, since a run holds millions */
    bool anonymous;   /* it has no identity: it is shown but never compared */
    bool tentative;   /* while parsing: it is dropped if the test passes */
};

/* Where a result came from. The tests of one suite may differ in it, since shards merge. */
struct test_origin {
    const struct atom *device;
    const struct atom *device_type;
    const struct atom *device_index;
    const struct atom *path; /* empty unless only its log's path tells what ran */
    uint32_t number_in_log;  /* which of the executions in that log it was, from 1; else 0 */
};

struct execution;

struct test {
    const struct execution *execution; /* set when the run is finished */
    const struct test_origin *origin;  /* likewise */
    size_t position;                   /* likewise: its index in that execution's tests */
    const struct atom *name;
    const struct atom *message;  /* a signal, a timeout, or another tool's status word */
    const struct atom *attempts; /* read it through test_attempt() */
    const struct atom *rules;    /* that read it (reading.h); if empty, it gets its run's */
    const struct atom *file;
    const struct atom *excerpt; /* a few lines of the log around a failure; baselines keep none */
    const struct atom *unread_lines; /* see unread.h; baselines keep only `unread` */
    uint64_t stored_line;            /* in the baseline that it was read from; else 0 */
    uint64_t excerpt_line;           /* the number of its first line */
    uint64_t line;                   /* 0 if unknown */
    double seconds;  /* of all attempts; negative if unknown. It never fails the gate. */
    uint32_t unread; /* a stable hash of the shapes of a failing test's unread lines; 0 if none */
    enum status status;     /* the worst of its attempts */
    bool status_only;       /* its cases and mismatches are unknown or incomplete */
    bool passed_only_alone; /* its passes may be retries without the tests before it, so no flake */
    bool ends_suite;        /* the tests after it were kept from running, and not resumed */
    uint32_t omitted_mismatches; /* counted but not loaded, where only statuses were asked for */
    ARRAY(struct test_case) cases;
    ARRAY(struct mismatch) mismatches;
};

bool test_origin_same(const struct test_origin *a, const struct test_origin *b);

static inline bool status_is_failing(enum status status)
{
    return status >= STATUS_FAIL;
}

const char *status_name(enum status status);
bool status_from_name(const char *name, enum status *status);
const char *mismatch_kind_name(enum mismatch_kind kind);
bool mismatch_kind_from_name(const char *name, enum mismatch_kind *kind);

/* A test with no records and no place in a log. */
struct test test_make(struct pool *pool, const struct atom *name, enum status status);
void test_release(struct test *test);

static inline bool test_has_records(const struct test *test)
{
    return test->cases.count > 0 || test->mismatches.count > 0;
}

static inline bool test_is_suite(const struct test *test)
{
    return atom_is(test->name, SUITE_TEST);
}

/* A test has at least one attempt. They are in order of running. */
size_t test_attempt_count(const struct test *test);
enum status test_attempt(const struct test *test, size_t index);
size_t test_count_attempts(const struct test *test, enum status status);

/* Also sets the status, to the worst of them. */
void test_set_attempts(struct test *test, struct pool *pool, const enum status *statuses,
                       size_t count);

/* Whether it has both passed and failed or crashed, under the same conditions. */
bool test_is_flaky(const struct test *test);

/* Whether `ctsdiff run` stopped it for taking too long. */
static inline bool test_timed_out(const struct test *test)
{
    return test->status == STATUS_CRASH && g_str_has_prefix(test->message->text, TEST_TIMED_OUT);
}

/* deqp-runner has this one word for an expected failure and an expected crash. */
static inline bool test_may_have_crashed(const struct test *test)
{
    return span_is_caseless(atom_span(test->message), "ExpectedFail");
}

/* Whether two failures differ in the lines that no rule reads, as far as that is known. */
bool test_prints_other_lines(const struct test *before, const struct test *after);

/* Whether a case, which may be NULL, was seen to pass in any attempt at its test. */
bool test_case_passed(const struct test *test, const struct test_case *test_case);

/* For hash tables that hold mismatches by their identity. */
guint mismatch_hash_identity(gconstpointer key);
gboolean mismatch_same_identity(gconstpointer left, gconstpointer right);

/* Appends the cases and mismatches of `other` and releases it. */
void test_take_records(struct test *test, struct test *other);

/* Leaves one case per name, with the worst status and the largest error. */
void test_merge_cases(struct test *test);

/* Whether a case's maximum ULP error is larger in `after`; false if either has none. */
bool test_case_error_grew(const struct test_case *before, const struct test_case *after);

#endif
