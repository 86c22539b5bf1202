/* Whether a piece of a damaged line is the name of a test, going by the catalogue. */
#ifndef CTSDIFF_PARSE_SALVAGE_TEST_NAME_H
#define CTSDIFF_PARSE_SALVAGE_TEST_NAME_H

#include "parse/harness/process.h"

struct span test_name_last_word(struct span text);

/* "Testing" or "Loading", which programs print with three dots to show that they are busy. */
bool test_name_is_like_progress(struct span name);

static inline bool test_name_is_known(const struct process *process, struct span name)
{
    return catalogue_owners(process->context->catalogue, name) != NULL;
}

/* Whether a suite that has the process's first test also has one of this name. */
bool test_name_is_sibling(const struct process *process, struct span name);

/* The name of a known test at the end of a message, where that can be no accident. */
struct span test_name_glued(const struct catalogue *catalogue, struct span before,
                            enum status status);

#endif
