/* Shared by the tracker's two files. */
#ifndef CTSDIFF_PARSE_TRACKER_INTERNAL_H
#define CTSDIFF_PARSE_TRACKER_INTERNAL_H

#include "parse/tracker.h"

enum ending {
    BY_NEXT_LINE, /* a start line or summary: the harness went on */
    BY_END,       /* the process's output ends here */
};

static inline struct test *test_of(const struct tracker *tracker, const struct open_test *open)
{
    return &tracker->execution->tests.items[open->index];
}

static inline bool is_known(const struct tracker *tracker, struct span name)
{
    return catalogue_owners(tracker->context->catalogue, name) != NULL;
}

/* Without worker threads, this closes the test that was open. */
struct open_test *tracker_open_test(struct tracker *tracker, struct span name, enum origin origin);
void tracker_close_test(struct tracker *tracker, struct open_test *open, enum ending ending);

/* Tells the message families which test is running; call after changing `open`. */
void tracker_sync_messages(struct tracker *tracker);

#endif
