/* What every reader of one file shares. */
#ifndef CTSDIFF_PARSE_CONTEXT_H
#define CTSDIFF_PARSE_CONTEXT_H

#include "base/inputs.h"
#include "base/limits.h"
#include "model/run.h"
#include "rules/catalogue.h"

#include <stdatomic.h>

struct parse_options {
    const char *suite;                 /* of logs that do not reveal it; may be NULL */
    const struct rule_set *user_rules; /* may be NULL */
    struct limits limits;
    size_t threads;
    atomic_uint_least64_t *progress; /* counts the bytes read; may be NULL */
    bool results_so_far; /* an unfinished `ctsdiff run` counts as far as it got, for --fail-fast */
    struct inputs *inputs; /* gets the files that results came from; may be NULL */
};

/* Hears when a test starts, and when its status is settled. */
struct test_watcher {
    void (*opened)(void *state, const struct test *test);
    void (*closed)(void *state, const struct test *test);
    void *state;
};

struct markers;

struct parse_context {
    const struct parse_options *options;
    const struct catalogue *catalogue;
    const struct message_rules *message_rules;
    const struct markers *markers;
    const struct test_watcher *watcher; /* may be NULL */
    atomic_uint_least64_t *records;     /* of the whole run, across threads */
    int64_t unshared_records;           /* not added to those yet */
    struct run *run;
    const struct atom *file;
    const struct atom *stem;
    bool in_collection; /* it was found in a folder or archive, not named by the user */
    const struct suite_info *suite_of_file; /* the one that the file's name mentions, or NULL */
    bool knows_suite_of_file;               /* it is looked up only when needed */
    struct test toolchain;                  /* diagnostics found outside any suite */
    const struct atom *build_failure;       /* the first line in which a build tool gave up */
    uint64_t build_failure_line;
};

/* Counts records toward the limit; pass a negative number for those that were dropped. */
static inline void context_count_records(struct parse_context *context, int64_t count)
{
    context->unshared_records += count;
}

static inline void context_share_records(struct parse_context *context)
{
    *context->records += (uint64_t)context->unshared_records;
    context->unshared_records = 0;
}

static inline bool context_check_records(struct parse_context *context, GError **error)
{
    const int64_t batch = 1024;
    const struct limits *limits = &context->options->limits;
    if (context->unshared_records >= batch) {
        context_share_records(context);
    }
    return *context->records + (uint64_t)context->unshared_records <= limits->records ||
           fail_records_limit(error, context->file->text, limits);
}

static inline void context_note_build_failure(struct parse_context *context, struct span text,
                                              uint64_t line)
{
    if (!context->build_failure) {
        context->build_failure = pool_intern(context->run->pool, text);
        context->build_failure_line = line;
    }
}

/* An execution with no tests yet, located in the context's file. */
static inline struct execution context_new_execution(const struct parse_context *context)
{
    struct execution execution = execution_make(context->run->pool);
    execution.file = context->file;
    execution.stem = context->stem;
    return execution;
}

/* Adds a test that stands at `line` of the context's file. */
static inline struct test *context_add_named(struct parse_context *context,
                                             struct execution *execution, const struct atom *name,
                                             enum status status, uint64_t line)
{
    struct test test = test_make(context->run->pool, name, status);
    test.file = context->file;
    test.line = line;
    context_count_records(context, 1);
    return execution_add_test(execution, context->run->pool, test);
}

static inline struct test *context_add_test(struct parse_context *context,
                                            struct execution *execution, struct span name,
                                            enum status status, uint64_t line)
{
    return context_add_named(context, execution, pool_intern(context->run->pool, name), status,
                             line);
}

#endif
