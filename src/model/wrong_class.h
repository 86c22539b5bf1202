/* What sort of number came in place of the expected one. Patterns and causes both go by this. */
#ifndef CTSDIFF_MODEL_WRONG_CLASS_H
#define CTSDIFF_MODEL_WRONG_CLASS_H

#include "model/number.h"

enum wrong_class {
    WRONG_AMOUNT,    /* an ordinary number in place of another */
    WRONG_POINTER,   /* either is an address, which differs in every run */
    WRONG_UNWRITTEN, /* what the CTS put in the buffer before the kernel ran */
    WRONG_ZERO,
    WRONG_FLUSHED,   /* zero for a subnormal */
    WRONG_UNFLUSHED, /* a subnormal for zero */
    WRONG_NOT_ZERO,  /* any other float for zero */
    WRONG_SIGN,
    WRONG_NAN,
    WRONG_OTHER_NAN,
    WRONG_NOT_NAN,
    WRONG_INFINITE,
    WRONG_NOT_INFINITE,
};

/* The class of one element of a mismatch, whose two numbers are printed differently. */
enum wrong_class wrong_class_of(const struct mismatch *mismatch, const struct number *expected,
                                const struct number *actual);

#endif
