/* What `diff --explain` says. */
#ifndef CTSDIFF_DIFF_PAIRING_EXPLAIN_H
#define CTSDIFF_DIFF_PAIRING_EXPLAIN_H

#include "model/run.h"

/* Lines, as strings, that tell which rule paired what, and what is left over. */
GPtrArray *pairing_explain(const struct run *old_run, const struct run *new_run);

#endif
