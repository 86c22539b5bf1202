/* A known failure or flake: one row of expectations.csv. */
#ifndef CTSDIFF_MODEL_EXPECTATION_H
#define CTSDIFF_MODEL_EXPECTATION_H

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

struct expectation {
    char *glob; /* on "suite/test" */
    char *reason;
    char *until;  /* the last day on which it holds, as YYYY-MM-DD; NULL if it never expires */
    bool flaky;   /* else it is a plain known failure */
    bool expired; /* when it was read */
    uint64_t line;
};

struct expectations {
    char *file;
    ARRAY(struct expectation) rows;
};

static inline void expectations_release(struct expectations *expectations)
{
    ARRAY_EACH(struct expectation, row, expectations->rows) {
        g_free(row->glob);
        g_free(row->reason);
        g_free(row->until);
    }
    ARRAY_RELEASE(expectations->rows);
    g_clear_pointer(&expectations->file, g_free);
}

#endif
