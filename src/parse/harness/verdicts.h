/*
 * Start lines and verdicts, as the harness prints them. A start line stands alone in column 0, when
 * no test is running. A verdict ends its line and names an open test. All else is a message.
 */
#ifndef CTSDIFF_PARSE_HARNESS_VERDICTS_H
#define CTSDIFF_PARSE_HARNESS_VERDICTS_H

#include "parse/harness/marker.h"
#include "parse/harness/open_tests.h"

/* Letters, digits and "_". The spir suite's names also have dots inside. */
bool is_test_name(struct span text);

/* Whether the line opens a test. */
bool verdicts_opens_test(const struct open_tests *tests, const struct line *line,
                         const struct marker *marker);

/* Takes any line that is not about the process as a whole. */
void verdicts_read(struct open_tests *tests, const struct line *line, const struct marker *marker);

#endif
