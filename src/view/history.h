/* A history in words. */
#ifndef CTSDIFF_VIEW_HISTORY_H
#define CTSDIFF_VIEW_HISTORY_H

#include "view/item.h"

/* "last good r3, first bad r4", "broke in r4, fixed in r6", "crashed in r1, skipped since r2" */
const char *timeline_note(const struct view *view, const struct timeline *timeline);

/* "6.0 pass -> 7.1 fail (3 mismatches)"; only the last `most` stretches. */
const char *timeline_course(const struct view *view, const struct timeline *timeline, size_t most);

/* A revision's totals, with a detail for the tests that broke in it and one for those fixed. */
struct item item_of_revision(const struct view *view, const struct revision *revision,
                             struct brevity brevity);

#endif
