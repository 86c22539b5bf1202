/*
 * Builds commits with the user's command. A bisection's folder has a folder for each commit, with
 * the logs of its builds and its tries; a commit whose build failed is never built again.
 */
#ifndef CTSDIFF_BISECT_BUILDER_H
#define CTSDIFF_BISECT_BUILDER_H

#include "base/error.h"

#include <stdatomic.h>

struct builder {
    const char *command;
    const char *folder;
    const atomic_int *stop;
    unsigned builds;   /* so far, with those from before a kill */
    const char *built; /* the commit whose driver is in place; NULL if that is not known */
    bool has_started;
};

struct builder builder_make(const char *command, const char *folder, const atomic_int *stop);

/* A new string; NULL unless a build of the commit has failed. */
char *builder_failed_log(const struct builder *builder, const char *commit);

/*
 * Builds what is checked out; `commit` must outlive the builder. True also if the build fails;
 * false without an error after a stop.
 */
bool builder_build(struct builder *builder, const char *commit, GError **error);

#endif
