/* The steps of merge_executions(), and the processes that they work on. */
#ifndef CTSDIFF_MODEL_MERGE_PARTS_H
#define CTSDIFF_MODEL_MERGE_PARTS_H

#include "model/run.h"

/* One process, before it is merged. */
struct part {
    struct execution *execution;
    const struct atom *log; /* its file's path without endings; a summary takes its twin's */
    size_t order;           /* of running, as far as file names tell */
    uint32_t slot;          /* tells apart the variants that nothing else does */
    bool is_summary;        /* another tool's statuses, which may repeat what a log says */
};

struct parts {
    struct part *items;
    size_t count;
};

typedef int part_order(const void *left, const void *right);

/* By `key`, and then in order of running. */
void parts_sort(struct parts parts, part_order *key);

/* Moves the leading parts that `key` finds equal from `rest` to `group`. */
bool parts_next_group(struct parts *rest, part_order *key, struct parts *group);

size_t parts_count_tests(struct parts parts);

/* Joins each of the CTS's result files to the log of its process, and drops it from the suite. */
void twins_join(struct run *run, struct parts *suite);

/* These two fill in what `execution` does not know. */
void facts_take_args(struct execution *execution, const struct execution *lender);
void facts_take_device(struct execution *execution, const struct execution *lender);
bool facts_may_be_one_device(const struct execution *a, const struct execution *b);

/* Fills in the arguments and devices that some of a suite's processes state and others lack. */
void facts_share(struct parts suite);

/* Joins the tests of one variant's processes, which are in order of running, into the first. */
void attempts_fold(struct run *run, struct parts variant);

/* Warns that a test has results of two statuses. */
void attempts_warn(struct run *run, const struct execution *execution, const struct test *first,
                   const struct test *second);

/* Gives each merged execution its label and title. They are sorted by suite. */
void labels_assign(struct run *run);

#endif
