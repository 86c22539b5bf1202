/*
 * A result's key but for its test's name, in the parts that pairing compares. It is kept apart from
 * its run, so that a history need not hold all its runs at once.
 */
#ifndef CTSDIFF_DIFF_RESULT_KEY_H
#define CTSDIFF_DIFF_RESULT_KEY_H

#include "model/run.h"

enum key_part {
    /* The key itself. */
    KEY_SUITE,
    KEY_DEVICE,
    KEY_TYPE,
    KEY_INDEX,
    KEY_ARGS,
    KEY_WIMPY,
    KEY_PATH,   /* empty unless nothing but its log's path tells what ran */
    KEY_IN_LOG, /* which process of the suite in that log it was */
    /* What the fallbacks go by. */
    KEY_MODEL, /* the device's name without versions */
    KEY_WORDS, /* the arguments in any order, without --wimpy */
    KEY_FILE,  /* the log's name without endings */
    KEY_FOLDER,
    KEY_BARE_FILE, /* this and the next are without numbers, such as those of shards and jobs */
    KEY_BARE_FOLDER,
    KEY_PATH_WORDS, /* sorted, so that "small/copy" is "copy-small" */
    KEY_IN_SERIES,  /* see struct execution */
    KEY_STORED_PARTS,
    /* The earlier variant that other tests of its variant have paired with. */
    KEY_NEIGHBOURS = KEY_STORED_PARTS,
    KEY_PARTS,
};

#define BY(part) (UINT32_C(1) << KEY_##part)
#define BY_WHOLE_KEY (BY(MODEL) - 1) /* every part before that one */

struct result_key {
    const struct atom *parts[KEY_STORED_PARTS]; /* of one pool, so that equal texts are one atom */
    const struct atom *sorted_args;             /* NULL if they are unknown */
    const struct atom *rules;
    size_t variant;       /* numbers the executions of all runs */
    size_t variant_count; /* this and the following are as in struct execution */
    bool runs_in_variants;
    bool unsure_suite;
    bool several_devices;
    bool ran_nothing; /* it has no result but the suite's own */
    bool is_whole_run;
};

/* The key and its texts live as long as `pool`. Without `with_device`, the device is left empty. */
struct result_key *result_key_new(struct pool *pool, const struct test *test, bool with_device);

/* Whether both are equal in all these stored parts. */
bool result_keys_agree(const struct result_key *a, const struct result_key *b, uint32_t parts);

static inline bool result_key_goes_by_path(const struct result_key *key)
{
    return key->parts[KEY_PATH]->length > 0;
}

#endif
