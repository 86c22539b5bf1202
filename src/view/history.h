/* A history in words. The functions append to `out`, and may append nothing. */
#ifndef CTSDIFF_VIEW_HISTORY_H
#define CTSDIFF_VIEW_HISTORY_H

#include "view/item.h"

/* "last good r3, first bad r4", "broke in r4, fixed in r6", "crashed in r1, skipped since r2" */
void timeline_append_note(GString *out, const struct history *history,
                          const struct timeline *timeline);

/* "6.0 pass -> 7.1 fail (3 mismatches)"; only the last `most` stretches. */
void timeline_append_course(GString *out, const struct history *history,
                            const struct timeline *timeline, size_t most);

/* The entry of one of the view's timelines, such as that of a flip. */
const struct entry *entry_of_timeline(const struct view *view, const struct timeline *timeline);

/* A revision's totals, with a detail for the tests that broke in it and one for those fixed. */
struct item item_of_revision(const struct revision *revision, struct brevity brevity);

#endif
