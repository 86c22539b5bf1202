/* Messages that were pasted with nothing to say which test printed them. */
#ifndef CTSDIFF_PARSE_SALVAGE_FRAGMENT_H
#define CTSDIFF_PARSE_SALVAGE_FRAGMENT_H

#include "parse/harness/process.h"

/* Whether no test is open, and a record was found since that only a CTS test gives. */
bool fragment_is_pending(struct process *process);

/* At the end of a file that was named and gave no result, such records become a "(fragment)". */
void fragment_submit(struct process *process);

#endif
