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

/* Each takes a trimmed line. */
bool verdict_read(struct span text, struct verdict *verdict);
bool start_line_read(struct span text, struct span *name);
bool summary_read(struct span text, struct summary *summary);

#endif
