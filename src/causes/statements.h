/* The faults that one record states in words. Each function is false if the record states none. */
#ifndef CTSDIFF_CAUSES_STATEMENTS_H
#define CTSDIFF_CAUSES_STATEMENTS_H

#include "causes/cause_name.h"
#include "model/test.h"

bool name_failed_call(const struct mismatch *record, struct cause_name *name);
bool name_diagnostic(const struct mismatch *record, struct cause_name *name);
bool name_abort(const struct mismatch *record, struct cause_name *name);

/* The first name of an OpenCL function in a sentence, or an empty span. */
struct span call_in(struct span text);

/* The CL_ error code that a record reports, or an empty span. */
struct span call_error_code(const struct mismatch *record);

/* What the CTS's sentence or the call in it was doing, such as "mapping a buffer"; or NULL. */
const char *operation_of(struct span sentence);

/*
 * A new title for a key that is `prefix` and a part of the record's masked message: the key itself,
 * or if that holds a mask, the same with the log's own words.
 */
char *title_without_masks(const char *key, const char *prefix, const struct mismatch *record);

#endif
