/* Turns what a user names (files, folders, DRIVER@REVISION) into finished runs and histories. */
#ifndef CTSDIFF_LOAD_LOAD_H
#define CTSDIFF_LOAD_LOAD_H

#include "diff/history.h"
#include "model/expectation.h"
#include "parse/context.h"

struct load_options {
    struct parse_options parse;
    const char *store;
};

/* The default limits and store, and one thread per processor. */
struct load_options load_options_default(void);

/* All the sources form one run. */
struct run *load_run(const char *const *sources, size_t count, const struct load_options *options,
                     GError **error);
struct run *load_run_from_memory(struct span bytes, const char *name,
                                 const struct load_options *options, GError **error);

/* Fills `unrun` in the executions of a finished run that a crash cut short. */
void load_name_unrun(struct run *run);

/* Always from the store, even if a file has the same spelling. */
struct run *load_baseline(const char *key, const struct load_options *options, GError **error);

/* Reads the file that is `named`, else that of the baseline's driver in the store if there is one.
 */
bool load_expectations(const char *named, const struct run *old_run, const struct run *new_run,
                       const char *store, struct expectations *expectations, GError **error);

/* `glob` may be NULL. Only a few baselines are in memory at a time. */
struct history *load_history(const char *driver, const char *glob,
                             const struct load_options *options, GError **error);

#endif
