/*
 * ctest. With -V, each command's output has a channel of its own and ends with its row. Without,
 * the row is all that is known of the command, unless --output-on-failure prints its output after
 * it.
 */
#ifndef CTSDIFF_PARSE_WRAPPERS_CTEST_H
#define CTSDIFF_PARSE_WRAPPERS_CTEST_H

#include "parse/wrappers/channels.h"

struct ctest {
    struct channels *channels;
    struct execution rows; /* a test for each command that showed no output */
    bool has_cts_row;
    bool has_commands;  /* -V */
    bool is_unfinished; /* it has begun, and its last row has not come */
    bool has_output;    /* some command printed CTS results */
    uint64_t line;
    GString *row; /* the name and outcome of a row whose output may follow */
    uint64_t row_line;
    uint32_t row_channel;
};

void ctest_init(struct ctest *ctest, struct channels *channels);
void ctest_release(struct ctest *ctest);

/* Takes a line with one of ctest's markers, or a closing line of any runner. */
void ctest_read(struct ctest *ctest, const struct line *line, const struct marker *marker,
                uint32_t channel);

/* No more output follows the last row. */
void ctest_settle_row(struct ctest *ctest);

/* Adds the rows to the run, after the log's processes have finished. */
void ctest_finish(struct ctest *ctest);

#endif
