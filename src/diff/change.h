/* The labels that reports put on a test's or a mismatch's change. */
#ifndef CTSDIFF_DIFF_CHANGE_H
#define CTSDIFF_DIFF_CHANGE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* In the order that reports show them. */
enum change {
    CHANGE_REGRESSED,
    CHANGE_WORSE,
    CHANGE_NEW_FAILURE,
    CHANGE_LOST,
    CHANGE_REVEALED,
    CHANGE_FIXED,
    CHANGE_BETTER,
    CHANGE_CHANGED,
    CHANGE_DRIFT,
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_NONE,
};

#define CHANGE_BIT(change) (UINT32_C(1) << (change))
#define CHANGES_THAT_GATE                                                                          \
    (CHANGE_BIT(CHANGE_REGRESSED) | CHANGE_BIT(CHANGE_WORSE) | CHANGE_BIT(CHANGE_NEW_FAILURE) |    \
     CHANGE_BIT(CHANGE_LOST))
#define CHANGES_THAT_IMPROVE                                                                       \
    (CHANGE_BIT(CHANGE_FIXED) | CHANGE_BIT(CHANGE_BETTER) | CHANGE_BIT(CHANGE_ADDED) |             \
     CHANGE_BIT(CHANGE_REMOVED) | CHANGE_BIT(CHANGE_REVEALED))

const char *change_name(enum change change);

/* Reads "regressed,worse" or "none" into CHANGE_BIT()s. */
bool change_set_parse(const char *list, uint32_t *set, GError **error);

enum record_change {
    RECORD_NEW,
    RECORD_GONE,
    RECORD_CHANGED,
};

const char *record_change_name(enum record_change change);

#endif
