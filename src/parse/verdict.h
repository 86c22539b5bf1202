/* The lines that the CTS harness prints, in all its versions. These only read; see harness.h. */
#ifndef CTSDIFF_PARSE_VERDICT_H
#define CTSDIFF_PARSE_VERDICT_H

#include "model/test.h"

struct verdict {
    struct span before; /* the test's name, with whatever earlier text it was glued to */
    enum status status;
    bool needs_no_start; /* old harnesses printed this one without a start line */
};

struct summary {
    bool suite_skipped; /* "SKIPPED 55 of 55 tests." */
    bool of_sub_tests;
    size_t failed;
    size_t total; /* passed and failed; a 1 may also stand for none */
};

static inline bool ends_in_version(struct span text)
{
    return span_last(text) == ')' && span_at(text, text.length - strlen(".0)")) == '.';
}

static inline bool starts_with_subtest(struct span text)
{
    return span_starts(text, "Subtest ") || span_starts(text, "ERROR: Subtest ") ||
           span_starts(text, "INFO: Subtest ");
}

/* A quick check: false if the line is no start line, and no verdict on a test called `name`. */
static inline bool verdict_may_concern(struct span text, struct span name)
{
    switch (span_last(text)) {
    case 'd':
        if (span_strip_suffix(&text, " passed")) {
            return span_ends_with(text, name);
        }
        return span_ends(text, "ted"); /* not supported, not implemented */
    case '.':
        return span_strip_suffix(&text, "...")
                   ? !memchr(text.data, ' ', text.length)
                   : span_ends(text, "ted.") || span_ends(text, " passed.");
    case ')':
    case '!':
        return ends_in_version(text) || starts_with_subtest(text);
    case 'D':
        return true;
    default:
        return false;
    }
}

/* Each takes a trimmed line. */
bool verdict_read(struct span text, struct verdict *verdict);
bool start_line_read(struct span text, struct span *name);
bool summary_read(struct span text, struct summary *summary);

#endif
