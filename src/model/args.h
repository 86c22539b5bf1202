/* A suite's command-line arguments, and what the CTS's harness makes of them. */
#ifndef CTSDIFF_MODEL_ARGS_H
#define CTSDIFF_MODEL_ARGS_H

#include "base/span.h"

enum args_purpose {
    ARGS_FOR_KEY,        /* in order, without what cannot change a result: threads, paths, device */
    ARGS_FOR_KEY_SORTED, /* the same, for pairing with a source that has lost their order */
};

/* Joined by single spaces, with -w as --wimpy. The caller frees the result. */
char *args_normalise(const char *args, enum args_purpose purpose);

/*
 * As the CTS writes them into its own results, which key its golden files. The last two parameters
 * are the suite's, from the catalogue. The caller frees the result.
 */
char *args_as_cts_json(const char *args, struct span own_options, bool own_numbers);

/* Whether the harness takes the word after `option` as its value. */
bool args_takes_value(struct span option, struct span next);

#endif
