/* Strips what CI systems, logcat, ctest and paste sites put in front of each line. */
#ifndef CTSDIFF_INPUT_PREFIX_H
#define CTSDIFF_INPUT_PREFIX_H

#include "input/event.h"

struct prefixes {
    GString *learned;     /* what stood before the last device header: an indent, a job's name */
    bool saw_bare_header; /* from then on a leading number is the test's own output */
    bool in_ctest;
    bool has_job_names;
    int64_t first_number; /* "N: " prefixes that count up one by one are line numbers */
    int64_t last_number;
    bool numbers_repeat;
};

void prefixes_init(struct prefixes *prefixes);
void prefixes_release(struct prefixes *prefixes);

/* Returns the rest of the line, and sets `*channel` if the prefix names a process. */
struct span prefixes_strip(struct prefixes *prefixes, struct span line, uint32_t *channel);

#endif
