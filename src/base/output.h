/* Buffered output whose first write error is kept, so that writers need to check only once. */
#ifndef CTSDIFF_BASE_OUTPUT_H
#define CTSDIFF_BASE_OUTPUT_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

struct output {
    GString *text; /* writers append here, and call output_spill() between records */
    FILE *file;
    const char *name;
    int error; /* errno of the first failed write */
};

struct output output_make(FILE *file, const char *name);

/* Writes the text out once there is enough of it. */
void output_spill(struct output *output);

/* Writes the rest and releases the buffer; the file stays open. */
bool output_finish(struct output *output, GError **error);

#endif
