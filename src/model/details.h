/* A mismatch's details (input, ulp, index...) are one atom of "key=value" lines. */
#ifndef CTSDIFF_MODEL_DETAILS_H
#define CTSDIFF_MODEL_DETAILS_H

#include "model/test.h"

/* Appends one detail; an empty value adds nothing. */
void details_append(GString *details, const char *key, struct span value);

/* Moves the next detail out of `rest`, which starts as the atom's whole span. */
bool details_next(struct span *rest, struct span *key, struct span *value);

/* The value, or an empty span. */
struct span details_find(const struct atom *details, const char *key);

/* Appends "key=value; key=value". */
void details_append_readable(GString *out, const struct atom *details);

/* Whether it is a line of the Linux kernel's log. */
static inline bool mismatch_is_from_kernel(const struct mismatch *mismatch)
{
    return mismatch->kind == MISMATCH_DIAGNOSTIC &&
           span_is(details_find(mismatch->details, "source"), "kernel");
}

/* The width that the line states, or else that of the one type that names its case; else empty. */
struct span mismatch_vector_width(const struct mismatch *mismatch);

#endif
