/* The key of a result but for its test's name, kept apart from its run, and how two are matched. */
#ifndef CTSDIFF_DIFF_LANE_H
#define CTSDIFF_DIFF_LANE_H

#include "diff/align.h"

/* What a step of the alignment may compare. The texts come first. */
enum facet {
    FACET_SUITE,
    FACET_DEVICE,
    FACET_MODEL, /* the device's name without the versions that some drivers put in it */
    FACET_TYPE,
    FACET_INDEX,
    FACET_ARGS,
    FACET_WORDS, /* the arguments, sorted */
    FACET_PLACE,
    /* These two leave out numbers, which are those of shards or jobs more often than not. */
    FACET_TAIL, /* the place's last folder and its name, wherever the source begins */
    FACET_BARE_STEM,
    FACET_STEM,
    FACET_WIMPY,
    FACET_TURN,
    FACET_KIN,    /* the earlier variant that other tests of the variant were paired with */
    FACET_STATUS, /* of the result, not of its lane */
    FACET_COUNT,
};
enum {
    TEXT_FACETS = FACET_WIMPY
};

#define BY(facet) (UINT32_C(1) << FACET_##facet)

struct lane {
    const struct atom *texts[TEXT_FACETS]; /* of one pool, so that equal texts are one atom */
    const struct atom *rules;
    size_t variant; /* numbers the executions of all runs */
    uint32_t turn;
    bool wimpy;
    bool args_known;
    bool runs_in_variants;
    bool only_variant; /* of its suite in its run */
    bool unsure_suite;
    bool has_rivals;
};

/* The lane and its texts live as long as `pool`. */
const struct lane *lane_new(struct pool *pool, const struct test *test, size_t variant,
                            enum align_devices devices);

/* Whether both are equal in every facet of the set that a lane has. */
bool lanes_agree(const struct lane *a, const struct lane *b, uint32_t facets);

static inline bool lane_goes_by_place(const struct lane *lane)
{
    return lane->texts[FACET_PLACE]->length > 0;
}

static inline bool lanes_differ_in_args(const struct lane *a, const struct lane *b)
{
    return a->args_known && b->args_known && !lanes_agree(a, b, BY(WORDS));
}

#endif
