/* Tells real start lines and verdicts from their look-alikes, and finds the test that each is for.
 */
#ifndef CTSDIFF_PARSE_TURNS_H
#define CTSDIFF_PARSE_TURNS_H

#include "parse/roster.h"

/* Takes any line that the process itself has no use for. */
void turns_read(struct roster *roster, const struct line *line, const struct shape *shape);

/* Whether turns_read() would only hold a line with no shape, or a verdict that does not end in
 * `*test`. */
static inline bool turns_only_hold(const struct roster *roster, struct span *test)
{
    bool awaits_own = roster_awaits_verdict(roster) && roster->unjudged.count == 0;
    *test = awaits_own ? roster->relay.messages.test_name : span_of("");
    return roster->in_process && roster->relay.holds && roster->orphan->len == 0;
}

/*
 * Settles a verdict that waits for the next line. The harness prints a verdict just before a start
 * line or a summary, so there it is one even if its test was never heard of.
 */
void turns_settle_orphan(struct roster *roster, bool is_verdict);

#endif
