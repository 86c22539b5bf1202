/* Sets text in lines of a given width. All text is made printable. */
#ifndef CTSDIFF_REPORT_TEXT_SCREEN_H
#define CTSDIFF_REPORT_TEXT_SCREEN_H

#include "view/view.h"

struct screen {
    GString *out;
    size_t width; /* SIZE_MAX where nothing may be left out */
    bool colour;
    size_t column;  /* at which the next text would stand, with the blanks that are owed */
    size_t blanks;  /* owed: they are written only if text follows */
    bool shortened; /* some text was cut */
};

struct ink {
    enum tone tone;
    bool strong;
};

struct flow {
    size_t indent;
    size_t most_lines;
    size_t reserve; /* columns at the end of the last line */
    struct ink ink;
};

size_t screen_width_of(const char *text);

/* Moves on to `column`, but leaves at least two blanks after text. */
void screen_tab(struct screen *screen, size_t column);

/* Text on this line, whatever its length. */
void screen_put(struct screen *screen, const char *text, struct ink ink);

/*
 * Text that stays on this line if it fits there. Else it is wrapped
 * at `indent`, and loses its middle if it would take more than `most_lines`.
 */
void screen_flow(struct screen *screen, const char *text, struct flow flow);

/* Ends the line, with `tail` faint at its right edge. */
void screen_end_line(struct screen *screen, const char *tail);

/* The columns that screen_end_line() needs for it. */
size_t screen_tail_width(const struct screen *screen, const char *tail);

#endif
