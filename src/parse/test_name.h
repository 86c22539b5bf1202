/* Whether a piece of a line may be the name of a test. */
#ifndef CTSDIFF_PARSE_TEST_NAME_H
#define CTSDIFF_PARSE_TEST_NAME_H

#include "model/run.h"
#include "rules/catalogue.h"

/* The spir suite's names have dots inside. */
bool test_name_is_valid(struct span text);

struct span test_name_last_word(struct span text);

/* Whether a suite that has the process's first test also has one of this name. */
bool test_name_is_sibling(const struct catalogue *catalogue, const struct execution *execution,
                          struct span name);

/* The name of a known test at the end of a message, where that can be no accident. */
struct span test_name_glued(const struct catalogue *catalogue, struct span before,
                            enum status status);

#endif
