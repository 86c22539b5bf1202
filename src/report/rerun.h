#ifndef CTSDIFF_REPORT_RERUN_H
#define CTSDIFF_REPORT_RERUN_H

#include "diff/diff.h"

/* One shell command per suite, which reruns only what fails the gate. A new array of strings. */
GPtrArray *rerun_commands(const struct diff *diff);

#endif
