/* The processes that were read, each with the key that says what it is a run of. */
#ifndef CTSDIFF_MODEL_IDENTIFY_PROCESSES_H
#define CTSDIFF_MODEL_IDENTIFY_PROCESSES_H

#include "model/run.h"

/* Processes with equal keys are shards or attempts of one variant of a suite. No atom is NULL. */
struct variant_key {
    const struct atom *suite;
    const struct atom *log; /* empty unless nothing else tells which suite it is */
    const struct atom *args;
    bool wimpy;
    bool goes_by_path;
    /* These three are empty unless another device ran some of the same tests. */
    const struct atom *device;
    const struct atom *device_type;
    const struct atom *device_index;
    uint32_t number; /* tells apart the runs of unknown arguments that repeat a test; else 0 */
};

struct keyed_process {
    struct execution *execution;
    struct variant_key key;
    const struct atom *log; /* its file's path without endings; a result file takes its log's */
    size_t order;           /* of running, as far as file names tell */
    bool is_result_file;    /* it has statuses only, which may repeat what a log says */
};

struct processes {
    struct keyed_process *items;
    size_t count;
};

/* Compares two struct keyed_process. */
typedef int process_order(const void *left, const void *right);

int processes_by_key(const void *left, const void *right);

/* The same for the parts that come before the device. */
int processes_by_arguments(const void *left, const void *right);

/* By `order`, and then in order of running. */
void processes_sort(struct processes processes, process_order *order);

/* Moves the leading processes that `order` finds equal from `rest` to `group`. */
bool processes_next_group(struct processes *rest, process_order *order, struct processes *group);

size_t processes_count_tests(struct processes processes);

#endif
