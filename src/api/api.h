/*
 * What the handles of include/ctsdiff.h are. The others are never defined: they are the addresses
 * of a GError, a test, a test_case, a mismatch, a comparison, a cause, a store_listing, a history,
 * a timeline and a matrix.
 */
#ifndef CTSDIFF_API_API_H
#define CTSDIFF_API_API_H

#include "ctsdiff.h"
#include "diff/diff.h"
#include "diff/slower.h"
#include "diff/triage.h"
#include "load/load.h"

struct ctsdiff_options {
    char **texts[CTSDIFF_SETTING_DRIVER + 1]; /* NULL where the default holds */
    bool flags[CTSDIFF_FLAG_IMPROVED + 1];
    struct limits limits;
};

struct ctsdiff_run {
    struct run *run;
    GPtrArray *tests; /* of all executions, for indexing */
};

struct ctsdiff_triage {
    struct triage *triage;
    struct expectations expectations;
};

struct ctsdiff_diff {
    struct diff *diff;
    struct ctsdiff_triage triage; /* it borrows the diff's */
    GPtrArray *changes;           /* the comparisons that are not CHANGE_NONE */
    struct slower_tests slower;
};

/* These accept NULL options. */
const char *api_setting(const ctsdiff_options *options, enum ctsdiff_setting setting);
const char *const *api_settings(const ctsdiff_options *options, enum ctsdiff_setting setting);
bool api_flag(const ctsdiff_options *options, enum ctsdiff_flag flag);
struct load_options api_load_options(const ctsdiff_options *options);

/* Hands `problem` to the caller, or frees it if the caller wants none. */
void api_pass_error(GError *problem, ctsdiff_error **error);

static inline const void *api_item(const GPtrArray *items, size_t index)
{
    return index < items->len ? items->pdata[index] : NULL;
}

/* A program built with a later header may ask for a field past the table's end. */
#define API_FIELD(texts, field) ((size_t)(field) < G_N_ELEMENTS(texts) ? (texts)[field] : NULL)

#endif
