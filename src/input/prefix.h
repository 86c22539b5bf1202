/* Strips what CI systems, logcat, ctest and paste sites put in front of each line. */
#ifndef CTSDIFF_INPUT_PREFIX_H
#define CTSDIFF_INPUT_PREFIX_H

#include "base/template.h"
#include "input/event.h"

#define DEVICE_HEADER "Compute Device Name = "

enum {
    LOGCAT_FORMS = 3
};

/* All zeros at the start of a file. */
struct prefixes {
    struct template logcat[LOGCAT_FORMS]; /* parsed when first needed */
    bool saw_bare_header; /* from then on a leading number is the test's own output */
    bool is_bare;         /* ... and nothing at all stood before that header */
    bool in_ctest;
    bool has_job_names;
    int64_t first_number; /* "N: " prefixes that count up one by one are line numbers */
    int64_t last_number;
    bool numbers_repeat;
};

void prefixes_release(struct prefixes *prefixes);

enum {
    LONGEST_PREFIX = 256,
    SHORTEST_HEADER = 88, /* the labels of the device header alone are longer */
};

/* Where a device header starts in the line, or SPAN_NOT_FOUND. */
static inline size_t prefix_before_header(struct span line)
{
    if (line.length < SHORTEST_HEADER || !memchr(line.data, '=', line.length)) {
        return SPAN_NOT_FOUND;
    }
    if (span_starts(line, DEVICE_HEADER)) {
        return 0;
    }
    size_t start = span_find(span_take(line, LONGEST_PREFIX), DEVICE_HEADER);
    return start != SPAN_NOT_FOUND && span_contains(line, ", Compute Device") ? start
                                                                              : SPAN_NOT_FOUND;
}

/* After a header with no prefix, only a timestamp, a quote mark or a new header can bring one. */
static inline bool prefixes_leave_alone(const struct prefixes *prefixes, struct span line)
{
    char first = span_at(line, 0);
    char second = span_at(line, 1);
    bool numbered =
        is_digit(first) && second != ')' && span_at(line, 2) != ')' && !g_ascii_isalpha(second);
    if (!prefixes->is_bare || numbered || second == '/' || first == '>' || first == '\xEF' ||
        (first == '[' && is_digit(second))) {
        return false;
    }
    return line.length < SHORTEST_HEADER || span_starts(line, DEVICE_HEADER) ||
           !memchr(line.data, '=', line.length);
}

/* Returns the rest of the line, and sets `*channel` if the prefix names a process. */
struct span prefixes_strip(struct prefixes *prefixes, struct span line, uint32_t *channel);

/* "2026-03-04T05:06:07.123456Z 01O+" */
struct gitlab_mark {
    unsigned stream; /* its number and kind */
    bool continues;
    struct span rest;
};

bool prefix_read_gitlab(struct span line, struct gitlab_mark *mark);

#endif
