#include "parse/fragment.h"

static bool is_from_cts(const struct mismatch *mismatch)
{
    struct span text = atom_span(mismatch->text);
    if (mismatch->kind == MISMATCH_ERROR) {
        return mismatch->actual->length > 0; /* a CL error code */
    }
    if (mismatch->kind != MISMATCH_VALUE) {
        return false;
    }
    if (span_starts(atom_span(mismatch->expected), "CL_") &&
        span_starts(atom_span(mismatch->actual), "CL_")) {
        return true;
    }
    return !mismatch->tentative &&
           (mismatch->case_name->length > 0 || span_contains(text, "ERROR") ||
            span_contains(text, " *") || span_contains(text, "not validate"));
}

bool fragment_is_from_cts(const struct test *records)
{
    ARRAY_EACH(const struct mismatch, mismatch, records->mismatches) {
        if (is_from_cts(mismatch)) {
            return true;
        }
    }
    return false;
}
