/* Changes some tests of a baseline of the current version, and leaves every other line as it is. */
#ifndef CTSDIFF_STORE_SPLICE_H
#define CTSDIFF_STORE_SPLICE_H

#include "store/baseline.h"

enum splice_kind {
    SPLICE_NEW_SUITE, /* before the suite that the anchor is the first test of, or last if none */
    SPLICE_BEFORE,
    SPLICE_REPLACE,
    SPLICE_AFTER,
};

struct splice {
    enum splice_kind kind;
    const struct test *anchor; /* of the run that was read from the text */
    const struct test *test;   /* to write; NULL only removes the anchor */
    size_t order;              /* among those at one place */
};

struct splices {
    struct splice *items;
    size_t count;
    size_t capacity;
};

/* `rules` are those that the text's header names. Sorts the splices. */
void splice_write(struct span text, const struct atom *rules, struct splices splices,
                  struct output *output);

#endif
