/* --only and --cause. They narrow the model, so no report needs to know of them. */
#ifndef CTSDIFF_DIFF_TRIAGE_FILTER_H
#define CTSDIFF_DIFF_TRIAGE_FILTER_H

#include "diff/diff.h"
#include "diff/triage.h"

/* The options as they were typed, or NULL if there is no filter. The caller frees it. */
char *filter_describe(const struct triage_options *options);

/* Both leave only the chosen failures, and fail if a glob or id matches nothing. */
bool filter_run(struct triage *triage, const struct triage_options *options, GError **error);
bool filter_diff(struct triage *triage, struct diff *diff, const struct triage_options *options,
                 GError **error);

/* Frees the run that filter_run() made. */
void filter_free_run(struct run *copy);

#endif
