/* A suite's arguments in a form that does not depend on how they were typed. */
#ifndef CTSDIFF_MODEL_ARGS_H
#define CTSDIFF_MODEL_ARGS_H

enum args_purpose {
    ARGS_FOR_PAIRING, /* also leaves out what cannot change a result: thread counts, paths */
    ARGS_AS_CTS_JSON, /* as the CTS writes them into its own results */
};

/* Sorted and joined by spaces, with -w as --wimpy. The caller frees the result. */
char *args_normalise(const char *args, enum args_purpose purpose);

#endif
