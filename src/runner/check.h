/* How far a run is from a test list, row by row. */
#ifndef CTSDIFF_RUNNER_CHECK_H
#define CTSDIFF_RUNNER_CHECK_H

#include "model/run.h"
#include "runner/list.h"

/* From best to worst. */
enum list_row_state {
    ROW_PASS,
    ROW_FAIL,
    ROW_INCOMPLETE,
    ROW_MISSING,
};
enum {
    ROW_STATE_COUNT = ROW_MISSING + 1
};

struct checked_row {
    const struct list_row *source;
    char *suite;
    enum list_row_state state;
    size_t tests; /* of the row that have a result */
    GString *note;
};

struct check {
    ARRAY(struct checked_row) rows;
    size_t by_state[ROW_STATE_COUNT];
};

/* With no `device_type` (an empty one), rows for a type count if the run has a device of it. */
struct check check_list(const struct list *list, const struct run *run, const char *device_type);
void check_release(struct check *check);

const char *row_state_name(enum list_row_state state);

#endif
