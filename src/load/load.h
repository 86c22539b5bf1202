/* Turns what a user names (files, folders, DRIVER@REVISION) into finished runs and histories. */
#ifndef CTSDIFF_LOAD_LOAD_H
#define CTSDIFF_LOAD_LOAD_H

#include "diff/history.h"
#include "model/expectation.h"
#include "parse/parser.h"

struct load_options {
    struct parse_options parse;
    const char *store;
    bool lone_shard;             /* the other shards of its run are not expected */
    struct rule_set *user_rules; /* owns what `parse` points to; see load_rules() */
};

enum source_kind {
    SOURCE_LOGS, /* or anything else that the parser reads */
    SOURCE_KEY,  /* DRIVER@REVISION */
    SOURCE_BASELINE_FILE,
};

enum source_kind load_source_kind(const char *source);

/* Adds the user's rule files to the options. `paths` ends in NULL, or is NULL. */
bool load_rules(struct load_options *options, const char *const *paths, GError **error);

/* Unless there are user rules already, adds DRIVER/rules.txt of DRIVER@REVISION if it exists. */
bool load_rules_of_key(struct load_options *options, const char *key, GError **error);
bool load_rules_of_driver(struct load_options *options, const char *driver, GError **error);

/* The same if the source is a baseline of either kind, so that logs are read as it was. */
bool load_rules_beside(struct load_options *options, const char *source, GError **error);

void load_rules_release(struct load_options *options);

/* The default limits and store, and one thread per processor. */
struct load_options load_options_default(void);

/* All the sources form one run. */
struct run *load_run(const char *const *sources, size_t count, const struct load_options *options,
                     GError **error);
struct run *load_run_from_stream(const struct stream *stream, const struct load_options *options,
                                 GError **error);
struct run *load_run_from_memory(struct span bytes, const char *name,
                                 const struct load_options *options, GError **error);

/* Fills `unrun` in the executions of a finished run that a crash cut short. */
void load_name_unrun(struct run *run);

/* Always from the store, even if a file has the same spelling. */
struct run *load_baseline(const char *key, const struct load_options *options, GError **error);

/* Reads the file that is `named`, else that of the baseline's driver if the store has one. */
bool load_expectations(const char *named, const struct run *old_run, const struct run *new_run,
                       const char *store, struct expectations *expectations, GError **error);

/* `glob` may be NULL. Only a few baselines are in memory at a time. */
struct history *load_history(const char *driver, const char *glob,
                             const struct load_options *options, GError **error);

#endif
