/* The steps of identify_processes(). Each takes the processes of one suite. */
#ifndef CTSDIFF_MODEL_IDENTIFY_STEPS_H
#define CTSDIFF_MODEL_IDENTIFY_STEPS_H

#include "model/identify/processes.h"

/* Joins each of the CTS's result files to the log of its process, which may leave it no tests. */
void result_files_join(struct run *run, struct processes suite);

/* These two fill in what `execution` does not know, and note `source` as where that came from. */
void facts_take_args(struct execution *execution, const struct execution *lender,
                     enum key_source source);
void facts_take_device(struct execution *execution, const struct execution *lender,
                       enum key_source source);
bool facts_may_be_one_device(const struct execution *a, const struct execution *b);

/* Fills in the arguments and devices that some of a suite's processes state and others lack. */
void facts_share(struct processes suite);

#endif
