/* A test of a run or a diff as a CI system knows one: with an outcome, a name and a time. */
#ifndef CTSDIFF_VIEW_OUTCOME_H
#define CTSDIFF_VIEW_OUTCOME_H

#include "view/view.h"

enum ci_outcome {
    CI_FAILURE,
    CI_ERROR,
    CI_SKIPPED,
    CI_PASSED,
    CI_OUTCOME_COUNT,
};

struct test_outcome {
    enum ci_outcome outcome;
    const char *type; /* of a failure or an error: its change, or its status */
    bool changed;
    double seconds; /* negative if unknown */
};

struct test_outcome entry_outcome(const struct entry *entry);

/* The outcome in words: "regressed (pass to fail)", "still failing", "pass". */
const char *entry_outcome_text(const struct view *view, const struct entry *entry);

/* "7c1e94a2: bit 0x10 flipped" for each of its causes that there is evidence for. A new array. */
GPtrArray *entry_list_causes(const struct entry *entry);

/* What keeps a diff from passing besides its tests. The outcome is CI_PASSED if nothing does. */
struct gate_outcome {
    enum ci_outcome outcome;
    const char *type;
    const char *message;
};

struct gate_outcome view_gate_outcome(const struct view *view);

#endif
