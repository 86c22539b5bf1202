/* Lays text reports out: headings, and entries whose columns line up. All text is made printable.
 */
#ifndef CTSDIFF_REPORT_TEXT_SCREEN_H
#define CTSDIFF_REPORT_TEXT_SCREEN_H

#include "report/digest.h"
#include "report/report.h"

enum tone {
    TONE_PLAIN,
    TONE_STRONG,
    TONE_BAD,
    TONE_GOOD,
    TONE_NOTICE,
    TONE_FAINT,
};

struct screen_row {
    size_t kind; /* rows of one kind share their column widths */
    char *cells[4];
};

struct screen {
    struct output *output;
    bool colour;
    bool all;
    bool left_out;                 /* something was, so the report should mention --all */
    ARRAY(struct screen_row) rows; /* of the section that is being gathered */
};

struct screen screen_make(const struct report *report, struct output *output);

/* Ends the section so far, and writes a line. */
void screen_line(struct screen *screen, enum tone tone, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void screen_heading(struct screen *screen, enum tone tone, const char *title, size_t count);

/* "  name   state   note   place"; any may be empty. */
void screen_entry(struct screen *screen, const char *name, const char *state, const char *note,
                  const char *place);

/* An indented remark on the entry above. */
void screen_remark(struct screen *screen, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A test, with its one mismatch beside it or its first `most` patterns below. Releases `tallies`.
 */
void screen_test(struct screen *screen, const struct test *test, const char *name,
                 const char *state, const char *note, struct tallies *tallies, size_t most);

/* The first `most` patterns, each with an example that names its test if asked. Releases `tallies`.
 */
void screen_patterns(struct screen *screen, struct tallies *tallies, size_t most, bool name_tests);

/* Adds `name` to a comma-separated list of `total` names, of which it is number `index`. */
void screen_list_name(struct screen *screen, GString *list, const char *name, size_t index,
                      size_t total);

/* Says how to see the rest if something was left out, writes the last line and frees the screen. */
void screen_finish(struct screen *screen, enum tone tone, const char *last_line);

report_writer text_write_run;
report_writer text_write_diff;
report_writer text_write_history;

#endif
