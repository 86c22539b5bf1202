/* Messages that were pasted with nothing to say which test printed them. */
#ifndef CTSDIFF_PARSE_FRAGMENT_H
#define CTSDIFF_PARSE_FRAGMENT_H

#include "model/test.h"

/* Stands for their test. */
#define FRAGMENT_TEST "(fragment)"

/* Whether any of the records is of a kind that only a CTS test prints. */
bool fragment_is_from_cts(const struct test *records);

#endif
