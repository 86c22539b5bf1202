/* Takes reviewed changes into a stored baseline. */
#ifndef CTSDIFF_LOAD_ACCEPT_H
#define CTSDIFF_LOAD_ACCEPT_H

#include "load/load.h"

struct accept_request {
    const char *key; /* DRIVER@REVISION */
    const struct run *run;
    const char *const *only; /* globs, up to a NULL */
    bool remove_absent;      /* also the tests that only a wildcard names */
};

struct acceptance {
    size_t replaced;
    size_t added;
    size_t removed;
    size_t from_other_device; /* of those replaced */
    size_t kept_absent;       /* they match, but the run lacks them */
    bool migrated; /* the baseline was of format version 1, so all its lines were written anew */
};

/* Whether accepting could succeed, so that a long parse is not wasted. It needs no run. */
bool accept_check(const struct accept_request *request, const struct load_options *options,
                  GError **error);

/* Whatever happens, the baseline afterwards is the old one or the new one, whole. */
bool accept_into_baseline(const struct accept_request *request, const struct load_options *options,
                          struct acceptance *result, GError **error);

#endif
