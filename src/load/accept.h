/* Takes reviewed changes into a stored baseline. */
#ifndef CTSDIFF_LOAD_ACCEPT_H
#define CTSDIFF_LOAD_ACCEPT_H

#include "load/load.h"

struct accept_request {
    const char *key; /* DRIVER@REVISION */
    const struct run *run;
    const char *const *only;  /* globs, up to a NULL */
    bool remove_absent;       /* also the tests that only a wildcard names */
    bool any_device;          /* also results from a device that the baseline lacks */
    bool improved;            /* the tests that improved, of those that `only` names if it is set */
    bool partial;             /* the run is a subset, so what it lacks has not improved */
    const char *expectations; /* the file that names the known flakes; NULL for the driver's own */
};

struct acceptance {
    size_t replaced;
    size_t added;
    size_t removed;
    size_t kept_absent; /* they match, but the run lacks them */
    bool migrated; /* the baseline was of format version 1, so all its lines were written anew */
};

/* Whether accepting could succeed, so that a long parse is not wasted. It needs no run. */
bool accept_check(const struct accept_request *request, const struct load_options *options,
                  GError **error);

/* Whatever happens, the baseline afterwards is the old one or the new one, whole. */
bool accept_into_baseline(const struct accept_request *request, const struct load_options *options,
                          struct acceptance *result, GError **error);

#endif
